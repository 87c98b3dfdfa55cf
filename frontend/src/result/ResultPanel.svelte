<script lang="ts">
  import { api } from "../api/client";
  import type { Points, Task } from "../api/types";
  import Curves from "../curves/Curves.svelte";
  import Brushes from "../data/Brushes.svelte";
  import ModelActions from "../model/ModelActions.svelte";
  import { unusualThreshold } from "../model/threshold";
  import { Attempts } from "../state/attempts.svelte";
  import { oneAtATime } from "../state/one-at-a-time";
  import { panes } from "../state/panes.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text, translate } from "../text";
  import Button from "../ui/Button.svelte";
  import Failure from "../ui/Failure.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import ConfusionView from "./ConfusionView.svelte";
  import ExamplesView from "./ExamplesView.svelte";
  import ImportanceView from "./ImportanceView.svelte";
  import Pad from "./Pad.svelte";
  import PointsLegend from "./PointsLegend.svelte";
  import PointsView from "./PointsView.svelte";
  import { unsplit } from "./scatter";
  import ScatterView from "./ScatterView.svelte";
  import { showFor, tabsFor } from "./tabs";

  const playground = usePlayground();
  const { player, walkthrough: walk } = playground;
  const { viewer } = player;
  const words = text.result;

  const run = $derived(player.live?.run);
  const { problem } = $derived(playground.inspection);
  const result = $derived(viewer.result);

  // As text, so that an edit elsewhere in the spec does not count as new data.
  const data = $derived(JSON.stringify(playground.inspection.spec.data));

  const tabs = $derived(tabsFor(playground.inspection));
  const dataName = $derived(playground.inspection.spec.data.name);
  // Other data starts on its first view.
  $effect.pre(() => void (dataName && (panes.result = null)));
  const tab = $derived(panes.result && tabs.includes(panes.result) ? panes.result : tabs[0]);
  /** The cell of the confusion matrix whose examples are open. */
  let cell = $derived<{ actual: number; predicted: number } | null>((void [tab, data], null));
  const example = $derived(problem.picture ? viewer.example : undefined);
  $effect(() => viewer.ask({ show: cell ? "examples" : showFor(tab), ...cell, example }));

  let loaded = $state.raw<{ points: Points; task: Task } | null>(null);
  const loadPoints = oneAtATime(async () => {
    const { spec, task } = playground.inspection;
    const points = await pointAttempts.make(api.points(spec.data));
    loaded = points ? { points, task } : null;
  });
  const pointAttempts = new Attempts(loadPoints);
  $effect(() => void (data && loadPoints()));

  const painted = $derived("points" in playground.spec.data ? playground.spec.data : null);
  /** In a lesson the points are to be followed, not painted over. */
  const canPaint = $derived(painted !== null && !playground.lessonProgress.lesson);
  const showsPoints = $derived(showFor(tab) === "picture" && loaded !== null);

  const placeholder = $derived.by(() => {
    if (run && viewer.attempts.problem) return null;
    if (viewer.loading.isSlow) return text.loading;
    if (viewer.scene || run?.error) return null;
    if (!run && painted && playground.refusal)
      return painted.points.length ? null : words.paintHere;
    if (!run) return playground.inspection.large ? words.pressTrain : words.pressPlay;
    if (player.live?.progress?.stage === "download") return text.player.downloading;
    if (player.live?.isWaiting) return text.player.waiting;
    if (run.status === "queued") return words.warming;
    return player.live?.hasModel ? text.loading : words.noModel;
  });
</script>

<section aria-label={words.title} data-result>
  <div class="result">
    <header>
      <Tabs
        names={tabs}
        words={words.tabs}
        chosen={tab}
        onchoose={(name) => ((panes.result = name), (cell = null))}
      />
    </header>

    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long table scrolls) -->
    <div
      class="view"
      role="group"
      aria-label={words.tabs[tab].label}
      tabindex={showsPoints ? undefined : 0}
      data-picture={tab}
    >
      {#if showsPoints && painted && playground.refusal}
        <!-- Too few points to train on are still to be seen, and to be added to. -->
        <PointsView points={unsplit(painted.points)} task="multiclass" canPaint />
      {:else if showsPoints}
        <PointsView
          {...loaded!}
          {result}
          {canPaint}
          marked={viewer.moment === null ? run?.batch?.rows : []}
          picked={walk.example}
          onpick={(example) => walk.open(example)}
        />
      {:else if tab === "pad" && viewer.scene}
        <Pad />
      {:else if result?.kind === "examples"}
        <ExamplesView
          examples={result}
          chosen={problem.picture
            ? viewer.example
            : walk.example?.split === "val"
              ? walk.example.index
              : null}
          onchoose={(index) => walk.open({ split: "val", index })}
        />
      {:else if result?.kind === "confusion"}
        <ConfusionView
          confusion={result}
          onopen={(actual, predicted) => (cell = { actual, predicted })}
        />
      {:else if result?.kind === "scatter"}
        <ScatterView scatter={result} />
      {:else if result?.kind === "importance"}
        <ImportanceView importance={result} />
      {/if}
      {#if placeholder}<p
          class={["message", { alone: !showsPoints && !viewer.scene }]}
          data-testid="result-message"
        >
          {placeholder}
        </p>{/if}
      <div class="failure">
        <Failure attempts={run && viewer.attempts.problem ? viewer.attempts : pointAttempts} />
      </div>
    </div>
    {#if canPaint && showsPoints}<div class="brushes"><Brushes /></div>{/if}

    <div class="legend caption">
      {#if cell}
        <Button about={words.back} icon="undo" small onclick={() => (cell = null)} />
        <span>
          {words.confused(
            String(problem.labels?.[cell.actual]),
            String(problem.labels?.[cell.predicted]),
          )}
        </span>
      {:else if showsPoints}
        <PointsLegend points={loaded!.points} />
      {:else if result?.kind === "confusion" && run}
        {const cut = $derived(
          unusualThreshold({ ...run, threshold: result.threshold }, problem.labels),
        )}
        <span>
          {words.tabs[tab].caption}{#if cut}<br />{text.report.atThreshold(
              cut.label,
              cut.chance,
            )}{/if}
        </span>
      {:else}
        <span>{words.tabs[tab].caption}</span>
      {/if}
      {#if !cell}<ModelActions />{/if}
    </div>
    {#if run?.error_coded && !(run.status === "diverged" && playground.doctor.finding)}<p
        class="note bad"
        role="alert"
      >
        {translate(run.error_coded)}
      </p>{/if}
    {#if run?.warning_coded}<p class="note" role="status">{translate(run.warning_coded)}</p>{/if}
  </div>
  <Curves />
</section>

<style>
  section,
  .result {
    display: flex;
    flex-direction: column;
    gap: 4px;
  }
  section {
    min-width: 0;
    padding: 8px 12px 6px 0;
    overflow: hidden auto;
    container-type: inline-size;
  }
  .result {
    flex: 0 1 min(100cqw + 50px, 66%);
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-bottom: 2px;
  }
  .view {
    position: relative;
    flex: 1 1 0;
    min-height: 190px;
    overflow: hidden auto;
    container-type: size;
  }
  .message {
    position: absolute;
    top: 50%;
    left: 50%;
    width: max-content;
    max-width: 100%;
    padding: 6px 14px;
    border-radius: 15px;
    background: var(--paper);
    color: var(--soft-ink);
    box-shadow: var(--shadow);
    translate: -50% -50%;
    pointer-events: none;
  }
  .message.alone {
    display: grid;
    place-items: center;
    width: 100%;
    height: 100%;
    background: var(--ground);
    box-shadow: none;
    text-align: center;
  }
  .failure {
    position: absolute;
    inset: 0 0 auto;
  }
  .brushes {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
  }
  .legend {
    display: flex;
    flex: 0 0 auto;
    flex-wrap: wrap;
    min-height: 26px;
    align-items: center;
    gap: 0 8px;
    line-height: 1.1;
  }

  @media (max-width: 760px) {
    section {
      padding-left: 10px;
    }
    .result {
      flex: none;
    }
    .view {
      flex: 0 0 min(100cqw, 380px);
    }
  }
</style>
