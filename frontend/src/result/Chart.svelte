<!-- One measure over the epochs, for training and validation, with the run before as a ghost. -->
<script lang="ts">
  import uPlot from "uplot";
  import "uplot/dist/uPlot.min.css";
  import type { Point } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { figure, percent } from "../text/format";
  import { themed } from "./colours";

  let { measure }: { measure: "loss" | "accuracy" } = $props();

  const playground = usePlayground();
  const { player } = playground;
  const words = text.result;
  const SPLITS = ["train", "val"] as const;

  let width = $state(0);
  let height = $state(0);
  let plot = $state.raw<uPlot>();

  const read = (point: Point | undefined, split: "train" | "val") =>
    point?.[`${split}_${measure}`] ?? null;
  const written = (value: number | null) =>
    value === null ? "–" : (measure === "loss" ? figure : percent)(value);

  /** A ghost that exploded must not flatten the run on show. */
  function ceiling({ data }: uPlot, highest: number | null) {
    let own = 0;
    for (const column of data.slice(-SPLITS.length)) {
      for (const value of column) own = Math.max(own, value ?? 0);
    }
    return Math.min(highest || 1, 3 * own || Infinity);
  }

  function create(holder: HTMLElement) {
    const axis = {
      stroke: themed("--soft-ink"),
      font: `10px ${themed("font-family")}`,
      gap: 3,
      ticks: { show: false },
    };
    const line = (colour: string, isGhost: boolean): uPlot.Series => ({
      stroke: themed(colour),
      width: isGhost ? 1.25 : 1.75,
      alpha: isGhost ? 0.3 : 1,
      points: { show: (chart) => !isGhost && chart.scales.x.max! <= 20, size: 4 },
    });
    const tick = (value: number) =>
      measure === "loss"
        ? figure(value).replace(/(\.\d*[1-9])0+$|\.0+$/, "$1")
        : `${Math.round(100 * value)}%`;
    const chart = new uPlot(
      {
        width: 0,
        height: 0,
        padding: [8, 12, 0, 0],
        legend: { show: false },
        cursor: { show: false },
        scales: {
          x: { time: false },
          y: {
            range: (chart, low, high) =>
              measure === "loss"
                ? [0, ceiling(chart, high)]
                : [Math.min(0.95, Math.floor((low ?? 0) * 20) / 20), 1],
          },
        },
        axes: [
          {
            ...axis,
            size: 18,
            grid: { show: false },
            incrs: [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((n) => [n, 2 * n, 5 * n]),
          },
          {
            ...axis,
            size: 38,
            space: 22,
            grid: { stroke: themed("--line"), width: 1 },
            values: (_, ticks) => ticks.map(tick),
          },
        ],
        series: [
          {},
          ...[true, false].flatMap((isGhost) => [
            line("--train", isGhost),
            line("--accent", isGhost),
          ]),
        ],
      },
      [[], [], [], [], []],
      holder,
    );
    plot = chart;
    return () => chart.destroy();
  }

  $effect(() => plot?.setSize({ width, height }));

  $effect(() => {
    const { live, ghost } = player;
    const length = Math.max(live?.epoch ?? 0, ghost?.points.length ?? 0);
    const epochs = Array.from({ length }, (_, index) => index + 1);
    const columns = [ghost, live].flatMap((run) =>
      SPLITS.map((split) => epochs.map((epoch) => read(run?.points[epoch - 1], split))),
    );
    const hasDiverged = live?.run.status === "diverged";
    const planned = hasDiverged ? 0 : ((live?.run.spec ?? playground.spec).train.epochs ?? 0);
    plot?.batch(() => {
      plot!.setData([epochs, ...columns], false);
      // The axis grows with a very long run, which would otherwise be a speck at the left.
      const max = Math.max(length, Math.min(planned, Math.max(2000, 2 * length)), 2);
      plot!.setScale("x", { min: 0, max });
    });
  });
</script>

<figure aria-label={words[measure]}>
  <figcaption>
    <b>{words[measure]}</b>
    {#each SPLITS as split (split)}
      <span class="caption {split}" title={words[split].hint}>
        {words[split].label}
        <b class="figure" data-testid="{split}-{measure}">
          {written(read(player.live?.latest, split))}
        </b>
      </span>
    {/each}
  </figcaption>
  <div class="holder" bind:clientWidth={width} bind:clientHeight={height} {@attach create}></div>
</figure>

<style>
  figure {
    display: flex;
    flex: 1 1 0;
    flex-direction: column;
    min-height: 96px;
    margin: 0;
  }
  figcaption {
    display: flex;
    align-items: baseline;
    gap: 10px;
    white-space: nowrap;
  }
  figcaption > b {
    flex: 1;
  }
  b {
    font-weight: 600;
  }
  span::before {
    content: "";
    display: inline-block;
    width: 10px;
    margin: 0 4px 3px 0;
    border-top: 2px solid;
  }
  span b {
    display: inline-block;
    min-width: 44px;
    font-size: 12px;
  }
  .train::before {
    color: var(--train);
  }
  .val {
    color: var(--accent);
  }
  .holder {
    flex: 1;
    contain: size;
  }
</style>
