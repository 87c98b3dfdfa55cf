<script lang="ts">
  import type { Histogram } from "../api/types";
  import { css, signColour } from "../result/colours";
  import { figure } from "../text/format";

  let { histogram }: { histogram: Histogram } = $props();

  const { low, high, counts } = $derived(histogram);
  // By the square root, or the zeros after a ReLU would leave nothing else to see.
  const bars = $derived(counts.map((count) => Math.sqrt(count / Math.max(...counts))));
  const middle = $derived((counts.length - 1) / 2);
</script>

<svg viewBox="0 0 {bars.length} 1" preserveAspectRatio="none" aria-hidden="true">
  {#each bars as height, bin (bin)}
    <rect
      x={bin}
      y={1 - height}
      width="0.85"
      {height}
      fill={bin === middle ? "currentColor" : css(signColour(bin - middle))}
    />
  {/each}
</svg>
<div class="caption"><span>{figure(low)}</span><span>{figure(high)}</span></div>

<style>
  svg {
    display: block;
    width: 100%;
    height: 36px;
    color: var(--wire);
  }
  div {
    display: flex;
    justify-content: space-between;
  }
</style>
