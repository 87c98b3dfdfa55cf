<!-- One measure over the epochs, for training and validation, with the run before as a ghost. -->
<script lang="ts">
  import uPlot from "uplot";
  import type { BatchScores, Point } from "../api/types";
  import { oneAtATime } from "../state/one-at-a-time";
  import { usePlayground } from "../state/playground.svelte";
  import { nextFrame } from "../state/viewer.svelte";

  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import { notation } from "../text/notation";
  import { count, figure, percent } from "../text/format";
  import SaveImage from "../ui/SaveImage.svelte";
  import type { Lens } from "./lens.svelte";
  import { createPlot, type Mark, type Measure } from "./plot";
  import { smoothed, thinned, type Series } from "./series";

  let { measure, lens }: { measure: Measure; lens: Lens } = $props();

  const SPLITS = ["train", "val"] as const;
  type Split = (typeof SPLITS)[number];
  /** Redrawing takes at most a quarter of the page's time, however long the curve is. */
  const REST_PER_DRAW = 3;

  const playground = usePlayground();
  const { player } = playground;
  const words = text.result;

  let whole: HTMLElement;
  let width = $state(0);
  let height = $state(0);
  let plot = $state.raw<uPlot>();

  const isLogarithmic = $derived(lens.isLogarithmic && measure === "loss");
  const pastEpoch = $derived(player.viewer.pastEpoch);
  const readAt = $derived.by(() => {
    const latest = player.live?.epoch ?? 0;
    return lens.pointedEpoch === null
      ? (pastEpoch ?? latest)
      : Math.min(Math.max(1, lens.pointedEpoch), latest);
  });
  const stretch = $derived(playground.doctor.finding?.epochs);
  const marks = $derived<Mark[]>([
    ...(player.live?.run.spec.train.lr_changes ?? []).map(({ epoch, lr }) => ({
      epoch: epoch - 1,
      label: measure === "loss" ? words.rateMark(lr) : " ",
    })),
    ...(pastEpoch === undefined ? [] : [{ epoch: pastEpoch }]),
    ...(stretch && measure === "loss" ? [{ epoch: stretch[0], until: stretch[1] }] : []),
  ]);

  function written(split: Split) {
    const value = player.live?.points[readAt - 1]?.[`${split}_${measure}`] ?? null;
    return value === null ? "–" : (measure === "loss" ? figure : percent)(value);
  }

  /** Where an epoch takes long, the training curve also has what was seen within it. */
  function series(split: Split, points: Point[] = [], glimpses: BatchScores[] = []): Series {
    const key = `${split}_${measure}` as const;
    if (split === "val" || glimpses.length <= points.length) {
      return [points.map(({ epoch }) => epoch), points.map((point) => point[key]!)];
    }
    const before = points.filter(({ epoch }) => epoch < glimpses[0].epoch);
    return [
      [...before, ...glimpses].map(({ epoch }) => epoch),
      [...before.map((point) => point[key]!), ...glimpses.map((glimpse) => glimpse[measure]!)],
    ];
  }

  function epochRange(): [number, number] {
    const { live, ghost } = player;
    const length = Math.max(live?.epoch ?? 0, ghost?.points.length ?? 0);
    const planned =
      live?.run.status === "diverged" ? 0 : (live?.run.spec ?? playground.spec).train.epochs;
    // The axis grows with a very long run, which would otherwise be a speck at the left.
    const end =
      planned === null
        ? Math.max(100, 1.25 * length)
        : Math.min(planned, Math.max(2000, 2 * length));
    return lens.zoom ?? [0, Math.max(length, end, 2)];
  }

  const redraw = oneAtATime(async () => {
    await nextFrame();
    const start = performance.now();
    const { live, ghost } = player;
    const [min, max] = epochRange();
    const tables = [
      ...SPLITS.map((split) => series(split, ghost?.points)),
      ...SPLITS.map((split) => series(split, live?.points, live?.glimpses)),
    ].map((each) => {
      const [x, y] = thinned(smoothed(each, lens.smoothing), min, max);
      return [x, isLogarithmic ? y.map((value) => value || null) : y] as uPlot.AlignedData;
    });
    plot?.batch(() => {
      plot!.setData(uPlot.join(tables), false);
      plot!.setScale("x", { min, max });
    });
    await new Promise((wake) => setTimeout(wake, REST_PER_DRAW * (performance.now() - start)));
  });

  function create(holder: HTMLElement) {
    const created = createPlot(holder, {
      measure,
      isLogarithmic,
      marks: () => marks,
      onPoint: (epoch) => (lens.pointedEpoch = epoch),
      onZoom: (range) => (lens.zoom = range),
    });
    plot = created;
    return () => {
      created.destroy();
      plot = undefined;
    };
  }

  $effect(() => plot?.setSize({ width, height }));
  $effect(() => {
    const { live, ghost } = player;
    void [plot, ghost, live?.epoch, live?.progress, marks, lens.smoothing, epochRange()];
    redraw();
  });
</script>

<figure aria-label={words[measure]} bind:this={whole}>
  <figcaption>
    <b
      class="figure"
      {...hover.explain(
        { label: words[measure], hint: words.measures[measure] },
        measure === "loss" ? notation.losses[playground.inspection.task] : notation.accuracy,
      )}
    >
      {words[measure]}{#if readAt !== (player.live?.epoch ?? 0)}<small>
          {words.at(count(readAt))}
        </small>{/if}
    </b>
    {#each SPLITS as split (split)}
      <span class="caption {split}" title={words[split].hint}>
        <i></i>{words[split].short}
        <b class="figure" data-testid="{split}-{measure}">{written(split)}</b>
      </span>
    {/each}
    <SaveImage name={measure} subject={() => whole} />
  </figcaption>
  <div
    class="holder"
    title={words.chartHint}
    bind:clientWidth={width}
    bind:clientHeight={height}
    {@attach create}
  ></div>
</figure>

<style>
  figure {
    display: flex;
    flex: 1 1 0;
    flex-direction: column;
    min-height: 92px;
    margin: 0;
  }
  figcaption {
    display: flex;
    align-items: center;
    gap: 6px;
    white-space: nowrap;
  }
  figcaption > b {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 3px;
    /* A long epoch goes below the name, without moving the chart. */
    line-height: 1;
  }
  b {
    font-weight: 600;
  }
  small {
    color: var(--soft-ink);
    font-size: 10px;
    font-weight: 500;
  }
  i {
    display: inline-block;
    width: 10px;
    margin: 0 4px 3px 0;
    border-top: 2px solid;
  }
  span b {
    display: inline-block;
    min-width: 42px;
    font-size: 12px;
  }
  .train i {
    color: var(--train);
  }
  .val {
    color: var(--accent);
  }
  .holder {
    flex: 1;
    contain: size;
  }
  .holder :global(.u-select) {
    background: color-mix(in srgb, var(--accent) 18%, transparent);
  }
</style>
