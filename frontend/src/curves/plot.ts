/** The uPlot set-up behind a chart. Its series are the ghost's two, then the run's own two. */

import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { theme } from "../state/theme.svelte";
import { count } from "../text/format";
import { decades, tickLabel, valueRange, type Look, type Range } from "./scales";

export interface Mark {
  epoch: number;
  label?: string;
  /** Makes it a band. */
  until?: number;
}

interface Options extends Look {
  marks(): Mark[];
  onPoint(epoch: number | null): void;
  onZoom(range: Range | null): void;
}

const WHOLE_STEPS = Array.from({ length: 10 }, (_, power) => 10 ** power).flatMap((n) => [
  n,
  2 * n,
  5 * n,
]);
const PIXELS_PER_LETTER = 6;

/** Of the longest label on the axis of epochs. */
const labelWidth = ({ scales }: uPlot) =>
  PIXELS_PER_LETTER * count(Math.ceil(scales.x.max ?? 0)).length;

/** Half of the last label may lie beyond the axis's end. */
export const padding: uPlot.Padding = [8, (plot) => Math.max(14, labelWidth(plot) / 2), 0, 0];

export function axesFor({ measure, isLogarithmic }: Look): uPlot.Axis[] {
  const font = `10px ${theme.read("font-family")}`;
  const axis = { stroke: theme.read("--soft-ink"), font, gap: 3, ticks: { show: false } };
  return [
    {
      ...axis,
      size: 18,
      grid: { show: false },
      incrs: WHOLE_STEPS,
      space: (plot) => Math.max(50, labelWidth(plot) + 10),
    },
    {
      ...axis,
      size: 40,
      space: 20,
      grid: { stroke: theme.read("--line"), width: 1 },
      ...(isLogarithmic && {
        splits: (_, __, low, high) => decades(low, high),
        filter: (_, all) => all,
      }),
      values: (_, ticks) => ticks.map((value) => tickLabel(measure, value)),
    },
  ];
}

export const yScale = (look: Look): uPlot.Scale => ({
  distr: look.isLogarithmic ? 3 : 1,
  range: ({ data }, low, high) => {
    const own = data.slice(-2).flatMap((column) => Array.from(column, (y) => y ?? 0));
    return valueRange(look, low, high, Math.max(0, ...own));
  },
});

export function createPlot(holder: HTMLElement, options: Options) {
  const line = (colour: string, isGhost: boolean): uPlot.Series => ({
    stroke: theme.read(colour),
    width: isGhost ? 1.25 : 1.75,
    alpha: isGhost ? 0.35 : 1,
    spanGaps: true,
    points: {
      show: ({ scales: { x } }) => !isGhost && colour === "--accent" && x.max! - x.min! <= 25,
      size: 5,
      fill: theme.read(colour),
    },
  });

  const plot = new uPlot(
    {
      width: 0,
      height: 0,
      padding,
      legend: { show: false },
      cursor: {
        y: false,
        points: { show: false },
        drag: { setScale: false },
        bind: { dblclick: () => () => (options.onZoom(null), null) },
      },
      scales: { x: { time: false }, y: yScale(options) },
      axes: axesFor(options),
      series: [
        {},
        ...[true, false].flatMap((isGhost) => [
          line("--train", isGhost),
          line("--accent", isGhost),
        ]),
      ],
      hooks: {
        draw: [(plot) => drawMarks(plot, options.marks(), theme.read("--soft-ink"))],
        setCursor: [
          (plot) =>
            options.onPoint(
              plot.cursor.left! < 0 ? null : Math.round(plot.posToVal(plot.cursor.left!, "x")),
            ),
        ],
        setSelect: [
          (plot) => {
            const { left, width } = plot.select;
            const [from, to] = [left, left + width].map((x) => plot.posToVal(x, "x"));
            if (width > 4) options.onZoom([Math.floor(from), Math.ceil(to)]);
            plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
          },
        ],
      },
    },
    [[], [], [], [], []],
    holder,
  );
  return plot;
}

function drawMarks(plot: uPlot, marks: Mark[], colour: string) {
  const { ctx: pen, bbox } = plot;
  const scale = devicePixelRatio;
  let clearFrom = 0;
  pen.save();
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = scale;
  pen.font = `${10 * scale}px sans-serif`;
  [pen.textAlign, pen.textBaseline] = ["left", "top"];
  for (const { epoch, label, until } of marks) {
    const x = plot.valToPos(epoch, "x", true);
    if (until !== undefined) {
      const from = Math.max(x, bbox.left);
      const to = Math.min(plot.valToPos(until, "x", true), bbox.left + bbox.width);
      pen.fillStyle = `${theme.read("--warn-line")}26`;
      pen.fillRect(from, bbox.top, Math.max(0, to - from), bbox.height);
      pen.fillStyle = colour;
      continue;
    }
    if (x < bbox.left || x > bbox.left + bbox.width) continue;
    pen.setLineDash(label ? [3 * scale, 3 * scale] : []);
    pen.stroke(new Path2D(`M${x} ${bbox.top}v${bbox.height}`));
    if (label && x >= clearFrom) {
      pen.fillText(label, x + 3 * scale, bbox.top);
      clearFrom = x + pen.measureText(label).width + 4 * scale;
    }
  }
  pen.restore();
}
