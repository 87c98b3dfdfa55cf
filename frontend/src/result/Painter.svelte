<!-- Lies over the plane and turns strokes into points. A stroke is one edit, made when it ends. -->
<script lang="ts">
  import type { DrawnData } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { classColour, css } from "./colours";

  type Dot = DrawnData["points"][number];

  const REACH = 6;
  const SPACING = 0.3;
  const SPRAY = 0.5;
  const ERASER = 0.7;

  const playground = usePlayground();
  const data = $derived(playground.spec.data as DrawnData);
  let stroke = $state.raw<Dot[] | null>(null);
  let last = [Infinity, Infinity];

  function extend(event: PointerEvent & { currentTarget: Element }) {
    if (!stroke) return;
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const x = 2 * REACH * ((event.clientX - left) / width - 0.5);
    const y = 2 * REACH * (0.5 - (event.clientY - top) / height);
    if (
      Math.hypot(x - last[0], y - last[1]) < SPACING ||
      Math.max(Math.abs(x), Math.abs(y)) > REACH
    )
      return;
    last = [x, y];
    // A single click lands exactly where it is aimed.
    const spray = stroke.length && playground.brush !== "eraser" ? SPRAY : 0;
    const near = (value: number) =>
      +Math.max(-REACH, Math.min(REACH, value + spray * (Math.random() - 0.5))).toFixed(2);
    stroke = [...stroke, [near(x), near(y), playground.brush === "eraser" ? 0 : playground.brush]];
  }

  function begin(event: PointerEvent & { currentTarget: Element }) {
    event.currentTarget.setPointerCapture(event.pointerId);
    stroke = [];
    last = [Infinity, Infinity];
    extend(event);
  }

  function finish() {
    const dots = stroke ?? [];
    stroke = null;
    const isSpared = ([x, y]: Dot) =>
      dots.every((dot) => Math.hypot(dot[0] - x, dot[1] - y) > ERASER);
    const points =
      playground.brush === "eraser" ? data.points.filter(isSpared) : [...data.points, ...dots];
    playground.painting.set(points);
  }
</script>

<svg
  viewBox="{-REACH} {-REACH} {2 * REACH} {2 * REACH}"
  role="presentation"
  data-testid="painter"
  onpointerdown={begin}
  onpointermove={extend}
  onpointerup={finish}
  onpointercancel={() => (stroke = null)}
>
  {#each stroke ?? [] as [x, y, label], index (index)}
    {#if playground.brush === "eraser"}
      <circle class="rubbed" cx={x} cy={-y} r={ERASER} />
    {:else}
      <circle cx={x} cy={-y} r="0.13" fill={css(classColour(label))} />
    {/if}
  {/each}
</svg>

<style>
  svg {
    cursor: crosshair;
    touch-action: none;
  }
  .rubbed {
    fill: var(--paper);
  }
</style>
