<!-- The largest square that fits, with numbers along two sides. Its canvases lie on one another. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { along, type Frame } from "./scatter";

  interface Props {
    frame: Frame;
    label: string;
    side: number;
    children: Snippet;
  }
  let { frame, label, side = $bindable(), children }: Props = $props();

  function ticks([low, high]: [number, number]) {
    const rough = (high - low) / 6;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((times) => times * power >= rough)!;
    const first = Math.floor(low / step) + 1;
    return Array.from(
      { length: Math.ceil(high / step) - first },
      (_, n) => +((first + n) * step).toPrecision(6),
    );
  }
</script>

<div class="plot" role="img" aria-label={label} bind:clientWidth={side}>
  {@render children()}
  {#each ticks(frame.x) as x (x)}
    <span class="x caption" style:left="{100 * along(x, frame.x)}%">{x}</span>
  {/each}
  {#each ticks(frame.y) as y (y)}
    <span class="y caption" style:bottom="{100 * along(y, frame.y)}%">{y}</span>
  {/each}
</div>

<style>
  .plot {
    position: relative;
    width: min(100cqw - 30px, 100cqh - 18px);
    margin: 1px auto 0;
    aspect-ratio: 1;
    border-radius: 10px;
    outline: 1px solid var(--line);
    translate: 10px;
  }
  .plot > :global(:is(canvas, svg)) {
    position: absolute;
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
  span {
    position: absolute;
    font-size: 10px;
  }
  .x {
    top: 100%;
    translate: -50% 2px;
  }
  .y {
    right: 100%;
    translate: -4px 50%;
  }
</style>
