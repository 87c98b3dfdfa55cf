<!-- A data set of one or two inputs, over or under what the network predicts there. -->
<script lang="ts">
  import type { Points, Task, View } from "../api/types";
  import { text } from "../text";
  import { along, frameOf, isPlane, paintPoints } from "./scatter";
  import { paintSurface } from "./surface";

  let { points, task, view }: { points: Points; task: Task; view: View | null } = $props();

  const SURFACE_PIXELS = 256;

  let side = $state(0);
  const frame = $derived(frameOf(points));
  const label = $derived.by(() => {
    if (!isPlane(points)) return text.result.fit;
    return task === "regression" ? text.result.surface : text.result.boundary;
  });

  const fit = $derived.by(() => {
    if (view?.kind !== "fit") return null;
    const height = (y: number) => Math.max(-10, Math.min(10, 1 - along(y, frame.y)));
    return `M${view.x.map((x, index) => `${along(x, frame.x)} ${height(view.y[index])}`).join("L")}`;
  });

  function ticks([low, high]: [number, number]) {
    const step = 2 ** Math.ceil(Math.log2((high - low) / 6));
    const first = Math.floor(low / step) + 1;
    return Array.from({ length: Math.ceil(high / step) - first }, (_, n) => (first + n) * step);
  }

  function scatter(canvas: HTMLCanvasElement) {
    canvas.width = canvas.height = side * devicePixelRatio;
    const style = { frame, task, radius: Math.min(4, side / 100) * devicePixelRatio };
    paintPoints(canvas, points.val, { ...style, radius: style.radius * 0.8, look: "ring" });
    paintPoints(canvas, points.train, { ...style, look: "solid" });
  }
</script>

<div class="plot" role="img" aria-label={label} bind:clientWidth={side}>
  {#if view?.kind === "surface"}
    <canvas
      data-testid="surface"
      width={SURFACE_PIXELS}
      height={SURFACE_PIXELS}
      {@attach (canvas) => paintSurface(canvas, view)}
    ></canvas>
  {/if}
  <canvas {@attach scatter}></canvas>
  {#if fit}
    <svg viewBox="0 0 1 1" data-testid="fit"><path d={fit} /></svg>
  {/if}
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
    width: min(100cqw - 28px, 100cqh - 16px);
    margin: 0 auto;
    translate: 6px;
    aspect-ratio: 1;
    border-radius: 10px;
    outline: 1px solid var(--line);
  }
  canvas,
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
  path {
    fill: none;
    stroke: rgb(230 140 0);
    stroke-width: 0.009;
    stroke-linejoin: round;
    stroke-linecap: round;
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
