<!-- The contours with the paths on them. A click on a path takes the timeline there. -->
<script lang="ts">
  import type { Landscape, Race } from "../api/types";
  import type { Frame } from "../result/scatter";
  import { hover } from "../state/hover.svelte";
  import { theme } from "../state/theme.svelte";
  import { text } from "../text";
  import { figure } from "../text/format";
  import Canvas from "../ui/Canvas.svelte";
  import { nearest, paintText, paintTicks, toPixels, type Spot } from "../ui/frame";
  import { paintDot, paintRelief, paintTrail } from "./paint";
  import type { Relief } from "./relief";
  import type { Trail } from "./trails";

  interface Props {
    terrain: Landscape | Race;
    relief: Relief;
    trails: Trail[];
    /** For each trail, how many snapshots along it the mark is. */
    marks: number[];
    /** The names of the two weights, if the plane is theirs. */
    weights: string[] | null;
    onchoose: (epoch: number) => void;
  }
  let { terrain, relief, trails, marks, weights, onchoose }: Props = $props();

  const REACH = 12;
  /** A canvas drops a line to a point that is too far off, as a diverged run's may be. */
  const FARTHEST = 1e5;

  const words = text.landscape;
  const size = $state({ width: 0, height: 0 });
  const { xs, ys, loss } = $derived(terrain);
  const frame: Frame = $derived({ x: [xs[0], xs.at(-1)!], y: [ys[0], ys.at(-1)!] });
  const spots = $derived(
    trails.map(({ path }) => path.map(toPixels(frame, size)).map(withinReach)),
  );
  const stops = $derived(trails.flatMap((trail) => trail.epochs.map((_, at) => ({ trail, at }))));
  let isOnPath = $state(false);

  function withinReach([x, y]: Spot): Spot {
    const excess = Math.max(1, Math.hypot(x, y) / FARTHEST);
    return [x / excess, y / excess];
  }

  function paintGround(pen: CanvasRenderingContext2D) {
    paintRelief(pen, relief, size);
    pen.globalAlpha = 1;
    if (!weights) return;
    paintTicks(pen, frame, size);
    pen.font = `600 11px ${theme.read("--mono")}`;
    paintText(pen, `↑ ${weights[1]}`, [6, 13], theme.read("--ink"));
    pen.textAlign = "right";
    paintText(pen, `${weights[0]} →`, [size.width - 8, size.height - 25], theme.read("--ink"));
  }

  function paintTrails(pen: CanvasRenderingContext2D) {
    const width = Math.max(2, size.height / 260);
    // The last one first, since the slow ones often follow it and would be hidden.
    const heads = [...trails.keys()]
      .reverse()
      .map((at) => paintTrail(pen, spots[at], marks[at], trails[at].colour, width))
      .reverse();
    const [start, ink] = [spots[0][0], theme.read("--ink")];
    if (marks.some((mark) => mark > 0)) {
      paintDot(pen, start, 2.6 * width, ink);
      paintDot(pen, start, 1.6 * width, theme.read("--paper"));
    }
    pen.font = `600 ${8 + 2 * width}px ${theme.read("--sans")}`;
    [pen.textAlign, pen.textBaseline] = ["right", "middle"];
    paintText(pen, words.start, [start[0] - 5 * width, start[1]], ink);
    pen.textAlign = "center";
    trails.forEach(({ name, epochs }, at) => {
      const label = trails.length > 1 ? name : words.epoch(epochs[Math.floor(marks[at])]);
      paintText(pen, label, [heads[at][0], heads[at][1] + 9 * width], ink);
    });
  }

  const stopAt = ({ offsetX, offsetY }: MouseEvent): (typeof stops)[number] | undefined =>
    stops[nearest(spots.flat(), [offsetX, offsetY], REACH)];

  function mapLossAt([x, y]: Spot) {
    const place = (share: number) =>
      Math.round(Math.max(0, Math.min(1, share)) * (loss.length - 1));
    return loss[place(1 - y / size.height)][place(x / size.width)];
  }

  function point(event: PointerEvent) {
    const stop = stopAt(event);
    const onMap = words.onMap(figure(mapLossAt([event.offsetX, event.offsetY])));
    isOnPath = stop !== undefined;
    hover.show(event, () => {
      if (!stop) return { title: onMap, lines: [] };
      const { trail, at } = stop;
      const title = `${trail.name} · ${words.epoch(trail.epochs[at])}`;
      return { title, lines: [words.ownLoss(figure(trail.losses[at])), onMap] };
    });
  }

  function choose(event: MouseEvent) {
    const stop = stopAt(event);
    if (stop) onchoose(stop.trail.epochs[stop.at]);
  }
</script>

<div class={{ isOnPath }} bind:clientWidth={size.width} bind:clientHeight={size.height}>
  <Canvas {size} paint={paintGround} data-testid="contours" />
  <Canvas
    {size}
    paint={paintTrails}
    role="img"
    aria-label={words.picture}
    onpointermove={point}
    onpointerdown={point}
    onpointerleave={hover.leave}
    onclick={choose}
  />
</div>

<style>
  div {
    position: relative;
    flex: 1;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  .isOnPath {
    cursor: pointer;
  }
</style>
