<script lang="ts">
  import { api } from "../api/client";
  import type { Points, Task } from "../api/types";
  import { isActive } from "../state/live-run.svelte";
  import { oneAtATime } from "../state/one-at-a-time";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Chart from "./Chart.svelte";
  import ExamplesView from "./ExamplesView.svelte";
  import PointsView from "./PointsView.svelte";
  import { scoreText } from "./score";

  const playground = usePlayground();
  const { player } = playground;
  const words = text.result;

  const run = $derived(player.live?.run);
  const task = $derived(playground.inspection.task);

  // As text, so that an edit elsewhere in the spec does not count as new data.
  const data = $derived(JSON.stringify(playground.inspection.spec.data));
  let drawn = $state.raw<{ points: Points; task: Task } | null>(null);
  const loadPoints = oneAtATime(async () => {
    const { spec, task } = playground.inspection;
    const points = await api.points(spec.data).catch(() => null);
    drawn = points && { points, task };
  });
  $effect(() => void (data && loadPoints()));

  const placeholder = $derived.by(() => {
    if (player.view || run?.error) return null;
    if (!run) return playground.inspection.large ? words.pressTrain : words.pressPlay;
    if (player.live?.progress?.stage === "download") return text.player.downloading;
    if (run.status === "queued") return words.warming;
    if (run.status === "interrupted") return words.interrupted;
    return isActive(run) || run.status === "paused" || run.test ? text.loading : words.noModel;
  });
</script>

<section class="panel" aria-label={words.title}>
  <header>
    <h2>{words.title}</h2>
    {#if run?.test}
      {const kept = $derived(run.best_epoch ? `\n${words.bestEpoch(run.best_epoch)}` : "")}
      <span class="score figure" title={words.testHint + kept} data-testid="test-score">
        {scoreText(run.test)}
      </span>
    {/if}
  </header>

  <div class="view">
    {#if drawn}
      <PointsView {...drawn} view={player.view} />
    {:else if player.view?.kind === "examples"}
      <ExamplesView examples={player.view} isRegression={task === "regression"} />
    {/if}
    {#if run?.error}
      <p class="message note bad" role="alert">{run.error}</p>
    {:else if placeholder}
      <p class={["message", { alone: !drawn }]}>{placeholder}</p>
    {/if}
  </div>

  <div class="legend caption">
    {#if drawn}
      <span class="solid" title={words.train.hint}>{words.train.label}</span>
      <span class="ring" title={words.val.hint}>{words.val.label}</span>
    {:else if player.view}
      {words.examples}
    {/if}
    {#if player.ghost}<span class="ghost" title={words.ghost.hint}>{words.ghost.label}</span>{/if}
  </div>

  {#if run?.warning}<p class="note" role="status">{run.warning}</p>{/if}

  <div class="charts">
    <Chart measure="loss" />
    {#if task !== "regression"}<Chart measure="accuracy" />{/if}
  </div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 6px;
    padding-bottom: 6px;
    overflow-y: auto;
  }
  header {
    display: flex;
    flex: 0 0 22px;
    align-items: center;
    justify-content: space-between;
  }
  .score {
    padding: 2px 10px;
    border-radius: 11px;
    background: var(--accent-wash);
    color: var(--accent);
    font-weight: 600;
  }
  .view {
    position: relative;
    flex: 1.15 1 0;
    min-height: 200px;
    padding-top: 1px;
    overflow: hidden auto;
    container-type: size;
  }
  .message {
    position: absolute;
    top: 50%;
    left: 50%;
    width: max-content;
    max-width: 100%;
    max-height: 100%;
    overflow-y: auto;
    translate: -50% -50%;
  }
  .message:not(.note) {
    padding: 6px 14px;
    border-radius: 15px;
    background: var(--paper);
    color: var(--soft-ink);
    box-shadow: var(--shadow);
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
  .legend {
    display: flex;
    flex: 0 0 16px;
    justify-content: center;
    gap: 14px;
  }
  .legend span::before {
    content: "";
    display: inline-block;
    width: 5px;
    height: 5px;
    margin-right: 4px;
    border: 1.5px solid;
    border-radius: 50%;
  }
  .legend .solid::before {
    background: currentColor;
  }
  .legend .ghost::before {
    width: 12px;
    border-width: 2px 0 0;
    border-radius: 0;
    height: 3px;
    color: var(--accent);
    opacity: 0.3;
  }
  .charts {
    display: flex;
    flex: 1 1 0;
    flex-direction: column;
    gap: 4px;
  }

  @media (max-width: 900px) {
    section {
      display: grid;
      grid-template-columns: repeat(auto-fit, minmax(300px, 1fr));
      gap: 6px 16px;
    }
    header,
    .legend {
      grid-column: 1 / -1;
    }
    .legend {
      order: 1;
    }
    .view,
    .charts {
      height: 290px;
    }
  }
</style>
