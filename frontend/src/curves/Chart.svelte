<!-- One measure over the epochs, for training and validation, with the run before as a ghost. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import uPlot from "uplot";
  import type { Point } from "../api/types";
  import { lossOf } from "../state/catalog";
  import { lastEpoch } from "../state/curve";
  import { oneAtATime } from "../state/one-at-a-time";
  import { usePlayground } from "../state/playground.svelte";
  import { nextFrame } from "../state/resting";
  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import { notation } from "../text/notation";
  import { count, figure, percent } from "../text/format";
  import type { ChartOptions } from "./chart-options.svelte";
  import { createPlot, type Mark } from "./plot";
  import { epochRange } from "./scales";
  import { downsampled, seriesOf, smoothed, type Measure, type Split } from "./series";

  interface Props {
    measure: Measure;
    options: ChartOptions;
    /** The epoch whose scores are written out. */
    scores?: Point;
    /** Beside its name. */
    children?: Snippet;
  }
  let { measure, options, scores, children }: Props = $props();

  const SPLITS: Split[] = ["train", "val"];
  /** Redrawing takes at most a quarter of the page's time, however long the curve is. */
  const REST_PER_DRAW = 3;

  const playground = usePlayground();
  const { player } = playground;
  const words = text.result;

  let width = $state(0);
  let height = $state(0);
  let plot = $state.raw<uPlot>();

  const loss = $derived(lossOf(playground.inspection.task, playground.inspection.spec.train));
  const isLogarithmic = $derived(options.isLogarithmic && measure === "loss");
  const pastEpoch = $derived(player.viewer.pastEpoch);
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
    const value = scores?.[`${split}_${measure}`] ?? null;
    return value === null ? "–" : (measure === "loss" ? figure : percent)(value);
  }

  function epochsShown() {
    const { live, ghost } = player;
    const length = Math.max(live?.epoch ?? 0, lastEpoch(ghost?.points));
    const planned =
      live?.run.status === "diverged" ? 0 : (live?.run.spec ?? playground.spec).train.epochs;
    return options.zoom ?? epochRange(length, planned);
  }

  const redraw = oneAtATime(async () => {
    await nextFrame();
    const start = performance.now();
    const { live, ghost } = player;
    const [min, max] = epochsShown();
    const tables = [
      ...SPLITS.map((split) => seriesOf(split, measure, ghost?.points)),
      ...SPLITS.map((split) => seriesOf(split, measure, live?.points, live?.batchScores)),
    ].map((each) => {
      const [x, y] = downsampled(smoothed(each, options.smoothing), min, max);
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
      onPoint: (epoch) => (options.pointedEpoch = epoch),
      onZoom: (range) => (options.zoom = range),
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
    void [plot, ghost, live?.epoch, live?.progress, marks, options.smoothing, epochsShown()];
    redraw();
  });
</script>

<figure aria-label={words[measure]} data-picture={measure}>
  <figcaption>
    <b
      class="figure"
      {...hover.explain(
        { label: words[measure], hint: words.measures[measure] },
        measure === "loss" ? loss : notation.accuracy,
      )}
    >
      {words[measure]}{#if scores && scores.epoch !== player.live?.epoch}<small>
          {words.at(count(scores.epoch))}
        </small>{/if}
    </b>
    {#each SPLITS as split (split)}
      <span class="caption {split}" title={words[split].hint}>
        <i></i>{words[split].short}
        <b class="figure" data-testid="{split}-{measure}">{written(split)}</b>
      </span>
    {/each}
    {@render children?.()}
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
    flex-direction: column;
    min-width: 0;
    min-height: 88px;
    margin: 0;
  }
  figcaption {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 22px;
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
    font-size: 1.1em;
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
