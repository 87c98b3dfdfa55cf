<script lang="ts">
  import type { Scatter } from "../api/types";
  import { text } from "../text";
  import Axes from "./Axes.svelte";
  import { padded, paintPoints } from "./scatter";

  let { scatter }: { scatter: Scatter } = $props();

  let side = $state(0);
  let height = $state(0);
  // By the actual values alone, so that the axes hold still while the network learns.
  const range = $derived(padded(scatter.actual, 0.12));
  const frame = $derived({ x: range, y: range });

  function paint(canvas: HTMLCanvasElement) {
    [canvas.width, canvas.height] = [side * devicePixelRatio, height * devicePixelRatio];
    const cloud = { inputs: scatter.actual.map((value) => [value]), targets: scatter.predicted };
    paintPoints(canvas, cloud, {
      frame,
      task: "regression",
      radius: 3 * devicePixelRatio,
      look: "solid",
    });
  }
</script>

<Axes {frame} label={text.result.tabs.scatter.hint} bind:side bind:height>
  <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
    <path
      d="M0 100 100 0"
      stroke="currentColor"
      stroke-dasharray="5"
      vector-effect="non-scaling-stroke"
    />
  </svg>
  <canvas {@attach paint}></canvas>
</Axes>

<style>
  svg {
    color: var(--wire);
  }
</style>
