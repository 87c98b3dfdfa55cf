<!-- Each residual block's skip: from in front of its first column, over them all, into its sum. -->
<script lang="ts">
  import { STOREY, useDrawing } from "./drawing.svelte";
  import { nesting } from "./layers";

  const drawing = useDrawing();
  const laneOf = (index: number) => drawing.lanes.find(({ last }) => last >= index)!;

  const skips = $derived(
    drawing.columns.flatMap(({ skipsFrom, head, key }, index) => {
      if (skipsFrom === undefined || laneOf(skipsFrom - 1) === laneOf(index)) return [];
      const [before, sum] = [laneOf(skipsFrom - 1), laneOf(index)];
      const from = before.left + 0.68 * before.width;
      const to = sum.left + 0.32 * sum.width;
      const rise = STOREY * nesting([head!.layer]) - 2;
      const over = `M${from} ${drawing.top}v${6 - rise}q0-6 6-6H${to - 6}q6 0 6 6V${drawing.top}`;
      return [{ key, isOff: head!.isOff, over, tip: `M${to - 4} ${drawing.top - 4}l4 6 4-6z` }];
    }),
  );
</script>

<svg aria-hidden="true">
  {#each skips as { key, isOff, over, tip } (key)}
    <path
      data-skip={key}
      d={over}
      fill="none"
      stroke="currentColor"
      stroke-width="1.8"
      stroke-dasharray={isOff ? 4 : null}
    />
    <path d={tip} fill="currentColor" />
  {/each}
</svg>

<style>
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    color: var(--residual);
    pointer-events: none;
  }
</style>
