<!-- The weights: colour by sign, thickness by size, and the exact value under the pointer. -->
<script lang="ts">
  import { css, signColour } from "../result/colours";
  import { hover } from "../state/hover.svelte";
  import { theme } from "../state/theme.svelte";
  import { text } from "../text";
  import { useDrawing } from "./drawing.svelte";
  import { useEditor } from "./editor.svelte";
  import { unitName } from "./unit-facts";
  import { bundlesOf, distanceTo, outlineOf, type Wire } from "./wires";

  const REACH = 6;
  const BARELY_SEEN = 0.06;
  const PIXELS_FOR_THE_LARGEST = 60;
  /** The result's picture always reaches this share of the way down beside the network. */
  const RESULT_AT = 0.3;

  const editor = useEditor();
  const drawing = useDrawing();
  const { handEdits } = editor.playground;

  let pointed = $state.raw<Wire["weight"]>();

  const isSame = (
    one: Wire["weight"],
    other?: { column: string; unit: number; source?: number | null } | null,
  ) =>
    one?.column.key === other?.column &&
    one?.unit === other?.unit &&
    (other?.source === undefined || other.source === one?.source);
  const chosen = $derived(pointed ? { ...pointed, column: pointed.column.key } : editor.opened);

  const bundles = $derived(
    bundlesOf(drawing, ({ weight }) => Boolean(weight && isSame(weight, chosen))),
  );

  function paint(canvas: HTMLCanvasElement) {
    const scale = devicePixelRatio * drawing.zoom;
    const [width, height] = [drawing.width, drawing.height].map((each) => Math.round(each * scale));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d")!;
    pen.reset();
    pen.scale(scale, scale);
    for (const bundle of bundles) for (const wire of bundle) paintWire(pen, wire, bundle.length);
    pen.strokeStyle = pen.fillStyle = theme.read("--wire");
    [pen.globalAlpha, pen.lineWidth] = [0.5, 1];
    paintStubs(pen);
    if (drawing.tail) paintTail(pen);
  }

  function paintWire(pen: CanvasRenderingContext2D, wire: Wire, among: number) {
    const [{ weight }, strength] = [wire, Math.abs(wire.strength)];
    const isChosen = weight && isSame(weight, chosen);
    const faintest = among > 64 ? 0.08 : 0.18;
    const boldest = Math.min(among > 32 ? 2.6 : 4, (wire.to.x - wire.from.x) / 36);
    pen.strokeStyle = weight
      ? css(signColour(wire.strength || weight.value))
      : theme.read("--wire");
    pen.lineWidth = (isChosen ? 1.4 : 0.6) + boldest * strength;
    pen.globalAlpha = weight ? faintest + (among > 64 ? 0.6 : 0.75) * strength : 4 * faintest;
    if (weight && chosen) pen.globalAlpha = isChosen ? 1 : 0.3 * pen.globalAlpha;
    if (pen.globalAlpha < BARELY_SEEN) return;
    pen.beginPath();
    outlineOf(wire, pen);
    pen.stroke();
  }

  /** They lead a wire past the other files of units, to its own. */
  function paintStubs(pen: CanvasRenderingContext2D) {
    pen.beginPath();
    for (const column of drawing.placed.filter(({ shape }) => shape !== "name")) {
      for (const { y } of drawing.unitsOf(column)) {
        pen.moveTo(column.inlet, y);
        pen.lineTo(column.outlet, y);
      }
    }
    pen.stroke();
  }

  function paintTail(pen: CanvasRenderingContext2D) {
    const output = drawing.placed.at(-1)!;
    const to = { x: drawing.width - 6, y: RESULT_AT * drawing.height };
    const x = output.outlet + output.labelWidth;
    [pen.globalAlpha, pen.lineWidth] = [1, output.spots.length > 1 ? 0.8 : 2];
    pen.beginPath();
    for (const { y } of output.spots) outlineOf({ from: { x, y }, to }, pen);
    pen.stroke();
    pen.fill(new Path2D(`M${to.x - 1} ${to.y - 5}l7 5-7 5z`));
  }

  function wireAt({ offsetX: x, offsetY: y }: MouseEvent) {
    // A strong wire is easier to hit than the faint ones that cross it.
    const miss = (wire: Wire) => distanceTo(wire, x, y) - 2 * Math.abs(wire.strength);
    const near = bundles.flat().filter((wire) => wire.weight && miss(wire) < REACH);
    return near.sort((a, b) => miss(a) - miss(b))[0]?.weight;
  }

  function describe() {
    const weight = bundles
      .flat()
      .find((wire) => wire.weight && isSame(wire.weight, chosen))?.weight;
    if (!pointed || !weight) return undefined;
    const { inspection } = editor.playground;
    const { value, column, unit, source, sourceKey } = weight;
    const route = text.inside.route(
      unitName(sourceKey, source, inspection),
      unitName(column.key, unit, inspection),
    );
    return { title: text.inside.weight(unit, source, value), lines: [route, text.byHand.dragHint] };
  }

  /** A weight follows the mouse up and down. A finger scrolls the page, and has the unit's panel. */
  let pull: { y: number; value: number; perPixel: number; hasMoved: boolean } | undefined;

  function press(event: PointerEvent & { currentTarget: Element }) {
    pull = undefined;
    if (!pointed || event.pointerType === "touch" || event.button || !handEdits.isPossible) return;
    const { value, column } = pointed;
    const largest = Math.max(
      0.1,
      ...drawing.sceneOf(column, column.key)!.weights!.flat().map(Math.abs),
    );
    pull = { y: event.clientY, value, perPixel: largest / PIXELS_FOR_THE_LARGEST, hasMoved: false };
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function point(event: PointerEvent & { currentTarget: Element }) {
    if (pull && pointed && event.currentTarget.hasPointerCapture(event.pointerId)) {
      const rise = pull.y - event.clientY;
      pull.hasMoved ||= Math.abs(rise) > 3;
      const place = handEdits.placeOf(pointed.column.key, pointed.unit, pointed.source);
      if (pull.hasMoved) handEdits.set(place, +(pull.value + rise * pull.perPixel).toPrecision(3));
    } else {
      pointed = editor.drag.cargo ? undefined : wireAt(event);
    }
    if (pointed) hover.show(event, describe);
    else hover.hide();
  }

  function open(event: MouseEvent) {
    if (pull?.hasMoved) return;
    const weight = wireAt(event);
    editor.opened = weight
      ? { column: weight.column.key, unit: weight.unit, source: weight.source }
      : null;
  }
</script>

<!-- The keyboard reaches the weights through the panel of each unit. -->
<canvas
  data-wires
  aria-hidden="true"
  style:cursor={pointed && "ns-resize"}
  onpointerdown={press}
  onpointermove={point}
  onpointerleave={() => ((pointed = undefined), hover.hide())}
  onclick={open}
  {@attach paint}
></canvas>

<style>
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
  }
</style>
