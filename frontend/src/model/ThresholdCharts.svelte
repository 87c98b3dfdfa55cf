<!-- ROC, precision against recall and calibration. Dragging in any of them moves the threshold. -->
<script lang="ts">
  import type { TwoClasses } from "../api/types";
  import { text } from "../text";
  import { nearest, operatingPoint, type OperatingPoint } from "./operating-point";
  import { seenFrom } from "./threshold";
  import UnitChart from "./UnitChart.svelte";

  interface Props {
    two: TwoClasses;
    /** The threshold's place in `two.thresholds`. */
    step: number;
    ondrop: () => void;
  }
  let { two, step = $bindable(), ondrop }: Props = $props();

  const words = text.report;
  const PARTS = ["test", "validation"] as const;
  const CHARTS = [
    { name: "roc", x: "falseAlarmRate", y: "recall" },
    { name: "precisionRecall", x: "recall", y: "precision" },
  ] as const;
  type Chart = (typeof CHARTS)[number];

  const pointsOf = (part: (typeof PARTS)[number]) =>
    two.thresholds.map((_, at) => operatingPoint(two[part], at));
  const points = $derived({ test: pointsOf("test"), validation: pointsOf("validation") });

  function place({ x, y }: Chart, point: OperatingPoint) {
    return point[x] === null || point[y] === null ? null : [100 * point[x], 100 * point[y]];
  }

  function dragAlong(chart: Chart, x: number, y: number) {
    const places = points.validation.map((point) => place(chart, point));
    if (!places.some(Boolean)) return;
    step = nearest(places, (at) => (at ? Math.hypot(at[0] - 100 * x, at[1] - 100 * y) : Infinity));
  }

  const ofPositive = (threshold: number) => seenFrom(two.positive, two.labels, threshold);
  const cut = $derived(100 * ofPositive(two.thresholds[step]));
  const prevalence = $derived(
    (100 * two.validation.positives) / (two.validation.positives + two.validation.negatives),
  );
</script>

<div>
  {#each CHARTS as chart (chart.name)}
    <UnitChart
      about={words.charts[chart.name]}
      x={words.figures[chart.x].label}
      y={words.figures[chart.y].label}
      ondrag={(x, y) => dragAlong(chart, x, y)}
      {ondrop}
    >
      <path class="guide" d={chart.name === "roc" ? "M0 0L100 100" : `M0 ${prevalence}h100`} />
      {#each PARTS as part (part)}
        {const line = $derived(points[part].flatMap((point) => place(chart, point) ?? []))}
        {const now = $derived(place(chart, points[part][step]))}
        <g class={part}>
          <polyline points={line.join(" ")} />
          {#if now}<circle cx={now[0]} cy={now[1]} r={part === "test" ? 2 : 3.5} />{/if}
        </g>
      {/each}
    </UnitChart>
  {/each}
  <UnitChart
    about={words.charts.calibration}
    x={words.probabilityOf(String(two.positive))}
    y={words.actualShare}
    ondrag={(x) => (step = nearest(two.thresholds, (each) => Math.abs(ofPositive(each) - x)))}
    {ondrop}
  >
    <path class="guide" d="M0 0L100 100" />
    {#each PARTS as part (part)}
      <g class={["bins", part]}>
        {#each two[part].calibration as { rows, predicted, actual } (predicted)}
          <circle cx={100 * predicted} cy={100 * actual} r={1.2 + Math.min(3, Math.log10(rows))}>
            <title>{words.rows(rows)}</title>
          </circle>
        {/each}
      </g>
    {/each}
    <path class="validation" d="M{cut} 0v100" />
  </UnitChart>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(150px, 1fr));
    gap: 8px;
  }
  .validation {
    color: var(--accent);
  }
  .test,
  .guide {
    color: var(--train);
  }
  path,
  polyline {
    fill: none;
    stroke: currentColor;
    stroke-linejoin: round;
  }
  .guide {
    stroke-width: 0.5;
    stroke-dasharray: 2;
  }
  circle {
    fill: currentColor;
  }
  .bins {
    opacity: 0.75;
  }
</style>
