<!-- Two notes between the columns, which point at a unit and at the wires, where there is room. -->
<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { useDrawing } from "./drawing.svelte";

  const LEAST_ROOM = 112;

  const drawing = useDrawing();
  const { walkthrough } = usePlayground();
  const words = text.network.captions;

  const captions = $derived.by(() => {
    const [input, first, second] = drawing.placed;
    const scene = second && drawing.sceneOf(first, first.key);
    if (
      walkthrough.example ||
      !scene?.weights ||
      scene.tiles.kind === "profile" ||
      drawing.lanes.some(({ isFold }) => isFold)
    )
      return [];
    const lowest = first.spots.findLast(({ x }) => x === first.spots[0].x)!;
    const [below, next] = [first.spots.at(-1)!, second.spots.at(-1)!];
    const middle = (first.left + first.width + second.left) / 2;
    return [
      {
        words: words.units[scene.tiles.kind as keyof typeof words.units],
        left: input.chips.length ? input.left + input.width : input.left + 8,
        right: first.left,
        at: { x: lowest.x - first.size / 2 - 3, y: lowest.y + first.size / 2 },
      },
      {
        words: words.wires,
        left: first.left + first.width,
        right: second.left + (second.chips.length ? 0 : second.width - 8),
        at: { x: middle, y: (below.y + next.y) / 2 + 5 },
      },
    ].filter(({ left, right }) => right - left >= LEAST_ROOM);
  });
  const top = $derived(drawing.height - 42);
</script>

{#each captions as { words, left, right, at }, index (index)}
  {const from = $derived(Math.min(at.x - 18, right - 30))}
  <p data-caption style:left="{left + 6}px" style:width="{right - left - 12}px">
    {words}
  </p>
  <svg aria-hidden="true">
    <path
      d="M{from} {top - 1}Q{from} {at.y + 8} {at.x} {at.y}"
      fill="none"
      stroke="currentColor"
      stroke-dasharray="3 2.5"
    />
    <circle cx={at.x} cy={at.y} r="2" fill="currentColor" />
  </svg>
{/each}

<style>
  p,
  svg {
    position: absolute;
    pointer-events: none;
  }
  p {
    bottom: 0;
    min-height: 41px;
    align-content: start;
    color: var(--soft-ink);
    font-size: 10.5px;
    line-height: 1.25;
    text-align: center;
    text-wrap: balance;
  }
  svg {
    width: 100%;
    height: 100%;
    color: var(--soft-ink);
  }
</style>
