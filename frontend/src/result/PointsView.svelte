<!-- A data set of one or two inputs, over or under what the network predicts there. -->
<script lang="ts">
  import type { Points, Result, Task } from "../api/types";
  import type { Example } from "../example/walkthrough.svelte";
  import { text } from "../text";
  import Axes from "./Axes.svelte";
  import { classColour, css } from "./colours";
  import Painter from "./Painter.svelte";
  import { along, among, frameOf, isPlane, nearestPoint, paintPoints } from "./scatter";
  import { paintSurface } from "./surface";

  interface Props {
    points: Points;
    task: Task;
    result?: Result | null;
    canPaint: boolean;
    /** Training rows to stand out, such as a batch's. */
    marked?: number[];
    /** The point that is being followed through the network. */
    picked?: Example | null;
    onpick?: (example: Example) => void;
  }
  let { points, task, result, canPaint, marked = [], picked, onpick }: Props = $props();

  const SURFACE_PIXELS = 256;
  const FEW_POINTS = 25;

  let side = $state(0);
  const frame = $derived(frameOf(points));
  const label = $derived.by(() => {
    if (!isPlane(points)) return text.result.fit;
    return task === "regression" ? text.result.surface : text.result.boundary;
  });

  const fit = $derived.by(() => {
    if (result?.kind !== "fit") return null;
    const height = (y: number) => Math.max(-10, Math.min(10, 1 - along(y, frame.y)));
    return `M${result.x.map((x, index) => `${along(x, frame.x)} ${height(result.y[index])}`).join("L")}`;
  });

  function scatter(canvas: HTMLCanvasElement) {
    canvas.width = canvas.height = side * devicePixelRatio;
    const style = {
      frame,
      task,
      radius:
        Math.min(4, side / 95) * (points.train.rows.length < FEW_POINTS ? 2 : 1) * devicePixelRatio,
    };
    paintPoints(canvas, points.test, { ...style, look: "diamond" });
    paintPoints(canvas, points.val, { ...style, radius: style.radius * 0.8, look: "ring" });
    paintPoints(canvas, points.train, { ...style, look: "solid" });
    const larger = { ...style, radius: style.radius * 1.5 };
    paintPoints(canvas, among(points.train, marked), { ...larger, look: "marked" });
    if (picked)
      paintPoints(canvas, among(points[picked.split], [picked.index]), {
        ...style,
        radius: style.radius * 2.2,
        look: "marked",
      });
  }

  const pick = ({ offsetX, offsetY }: MouseEvent) =>
    onpick?.(nearestPoint(points, offsetX / side, 1 - offsetY / side));
</script>

<Axes {frame} {label} bind:side>
  {#if result?.kind === "surface"}
    <canvas
      data-testid="surface"
      width={SURFACE_PIXELS}
      height={SURFACE_PIXELS}
      {@attach (canvas) => paintSurface(canvas, result, points.labels)}
    ></canvas>
  {/if}
  <canvas data-testid="points" style:cursor={onpick && "pointer"} onclick={pick} {@attach scatter}
  ></canvas>
  {#if fit}
    <svg viewBox="0 0 1 1" data-testid="fit" style:pointer-events="none">
      <path
        d={fit}
        fill="none"
        stroke={css(classColour(0))}
        stroke-width="0.009"
        stroke-linejoin="round"
      />
    </svg>
  {/if}
  {#if canPaint}<Painter />{/if}
</Axes>
