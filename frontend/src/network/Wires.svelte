<!-- The weights into a Linear layer: colour by sign, thickness by size, the exact value on hover. -->
<script lang="ts">
  import type { LayerScene } from "../api/types";
  import { css, signColour } from "../result/colours";
  import { hover } from "../state/hover.svelte";
  import { theme } from "../state/theme.svelte";
  import { text } from "../text";
  import { heights } from "./geometry";

  let { inputs, outputs, scene }: { inputs: number; outputs: number; scene?: LayerScene } =
    $props();

  const REACH_PIXELS = 6;

  let width = $state(0);
  let height = $state(0);
  let pointed = $state.raw<Wire>();

  interface Wire {
    source: number;
    unit: number;
    from: number;
    to: number;
  }

  const wires = $derived(
    heights(outputs).flatMap((to, unit) =>
      heights(inputs).map((from, source) => ({
        source,
        unit,
        from: (from * height) / 100,
        to: (to * height) / 100,
      })),
    ),
  );
  const weightOf = ({ unit, source }: Wire) => scene?.weights?.[unit]?.[source];

  function paint(canvas: HTMLCanvasElement) {
    const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down)
      Object.assign(canvas, { width: across, height: down });
    const pen = canvas.getContext("2d")!;
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    // Against at least 1 / √inputs, the size that weights start at, so that growth can be seen.
    const large = Math.max(
      2.5 / Math.sqrt(inputs),
      ...wires.map((wire) => Math.abs(weightOf(wire) ?? 0)),
    );
    const boldest = wires.length > 32 ? 2.6 : 4;
    for (const wire of wires) {
      const weight = weightOf(wire);
      const size = Math.abs(weight ?? 0) / large;
      pen.strokeStyle = weight === undefined ? theme.read("--wire") : css(signColour(weight));
      pen.lineWidth = wire === pointed ? 4 : 0.6 + boldest * size;
      pen.globalAlpha =
        wire === pointed
          ? 1
          : weight === undefined
            ? 0.6
            : (0.15 + 0.7 * size) * (pointed ? 0.4 : 1);
      pen.beginPath();
      pen.moveTo(0, wire.from);
      pen.bezierCurveTo(width / 3, wire.from, (2 * width) / 3, wire.to, width, wire.to);
      pen.stroke();
    }
  }

  function point(event: PointerEvent) {
    // With its handles at the thirds, the curve's height is this polynomial of x.
    const x = event.offsetX / width;
    const eased = x * x * (3 - 2 * x);
    const distance = ({ from, to }: Wire) => Math.abs(from + (to - from) * eased - event.offsetY);
    const nearest = wires.reduce((best, wire) => (distance(wire) < distance(best) ? wire : best));
    if (!scene || distance(nearest) > REACH_PIXELS) return leave();
    pointed = nearest;
    hover.show(event, () => {
      const weight = weightOf(nearest);
      if (!scene || weight === undefined) return undefined;
      return text.inside.weight(scene.units[nearest.unit], scene.sources![nearest.source], weight);
    });
  }

  function leave() {
    pointed = undefined;
    hover.hide();
  }
</script>

<canvas
  data-wires
  bind:clientWidth={width}
  bind:clientHeight={height}
  onpointermove={point}
  onpointerdown={point}
  onpointerleave={(event) => event.pointerType !== "touch" && leave()}
  {@attach paint}
></canvas>

<style>
  canvas {
    display: block;
    width: 100%;
    height: 100%;
    pointer-events: var(--wire-events, auto);
  }
</style>
