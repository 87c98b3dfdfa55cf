<!-- The rows and the grid, somewhere between two layers. A row opens by pointer or by keyboard. -->
<script lang="ts">
  import { prefersReducedMotion, Tween } from "svelte/motion";
  import type { Spaces } from "../api/types";
  import Canvas from "../ui/Canvas.svelte";
  import { nearest, paintTicks } from "../ui/frame";
  import { coloursOf } from "./colours";
  import { between, frameOf, poseAt, poseOf, spotOf, type Pose } from "./morph";
  import { paintDots, paintGrid, paintRegions, paintStamps, stampsOf } from "./paint";
  import RowCard from "./RowCard.svelte";

  interface Props {
    spaces: Spaces;
    position: number;
    pixels?: Uint8Array;
    label: string;
  }
  let { spaces, position, pixels, label }: Props = $props();

  const GLIDE_MS = 220;
  const REACH = 24;

  const size = $state({ width: 0, height: 0 });
  const wanted = $derived(size.height ? spaces.layers.map((layer) => poseOf(layer, size)) : []);
  const poses = Tween.of<Pose[]>(() => wanted, {
    duration: (from, to) =>
      prefersReducedMotion.current || from.length !== to.length ? 0 : GLIDE_MS,
    interpolate: (from, to) => (share) =>
      to.map((end, layer) => between(from[layer] ?? end, end, share)),
  });
  const pose = $derived(poses.current.length ? poseAt(poses.current, position) : undefined);
  const colours = $derived(coloursOf(spaces));
  const stamps = $derived(pixels && stampsOf(pixels, colours.rows));
  const rows = $derived(spaces.labels.length);
  let opened = $state(-1);

  function paint(pen: CanvasRenderingContext2D) {
    if (!pose) return;
    const layer = spaces.layers[Math.round(position)];
    const [frame, side] = [frameOf(layer, size), Math.min(size.width, size.height)];
    if (spaces.lines) paintGrid(pen, pose.subarray(2 * rows), colours.grid, spaces.lines.steps);
    // The boundary and the numbers hold at a layer, so they fade on the way to the next.
    pen.globalAlpha = Math.max(0, 1 - 5 * Math.abs(position - Math.round(position)));
    if (layer.scores) paintRegions(pen, layer.scores, frame, size);
    if (layer.units <= 2) paintTicks(pen, frame, size, layer.units === 2);
    pen.globalAlpha = 1;
    if (stamps) paintStamps(pen, pose, stamps, side / 22);
    else paintDots(pen, pose, colours.rows, Math.max(3, side / (rows > 400 ? 130 : 85)));
  }

  function point({ offsetX, offsetY }: PointerEvent) {
    const spots = pose ? spaces.labels.map((_, row) => spotOf(pose, row)) : [];
    opened = nearest(spots, [offsetX, offsetY], REACH);
  }

  function step(event: KeyboardEvent) {
    const by = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") opened = -1;
    if (!by) return;
    event.preventDefault();
    opened = opened < 0 ? 0 : (opened + by + rows) % rows;
  }
</script>

<div bind:clientWidth={size.width} bind:clientHeight={size.height}>
  <Canvas
    {size}
    {paint}
    role="img"
    tabindex={0}
    aria-label={label}
    aria-keyshortcuts="ArrowLeft ArrowRight"
    data-testid="space"
    onpointermove={point}
    onpointerdown={point}
    onpointerleave={({ pointerType }) => pointerType !== "touch" && (opened = -1)}
    onkeydown={step}
    onblur={() => (opened = -1)}
  />
  {#if pose && opened >= 0 && opened < rows}
    <RowCard {spaces} {pixels} {size} row={opened} spot={spotOf(pose, opened)} />
  {/if}
</div>

<style>
  div {
    position: absolute;
    inset: 0;
    border-radius: inherit;
  }
</style>
