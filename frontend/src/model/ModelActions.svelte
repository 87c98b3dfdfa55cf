<!-- What can be done with the run on show: see its test score, and use it. -->
<script lang="ts">
  import { scoreText } from "../result/score";
  import { usePlayground } from "../state/playground.svelte";
  import { same } from "../state/same";
  import { isUpload } from "../tables/tables.svelte";
  import { text } from "../text";
  import PredictDialog from "./PredictDialog.svelte";
  import ReportDialog from "./ReportDialog.svelte";

  const playground = usePlayground();
  const { player } = playground;
  const words = text.result;

  const run = $derived(player.live?.run);
  const { problem, spec } = $derived(playground.inspection);
  let dialog = $state<"predict" | "report" | null>(null);
  const onclose = () => (dialog = null);
</script>

{#if run && player.viewer.moment === null && !player.viewer.isAltered}
  <div>
    {#if !problem.picture && player.live?.hasModel && run.status !== "diverged" && same(run.spec.data, spec.data)}
      <button title={text.predict.open.hint} onclick={() => (dialog = "predict")}>
        {text.predict.open.label}
      </button>
    {/if}
    {#if run.test}
      {const kept = $derived(run.best_epoch ? `\n${words.bestEpoch(run.best_epoch)}` : "")}
      <button
        class="score figure"
        title={(isUpload(run.spec.data) ? text.report.open.hint : words.testHint) + kept}
        data-testid="test-score"
        disabled={problem.picture !== null}
        onclick={() => (dialog = "report")}
      >
        {isUpload(run.spec.data) ? text.report.reveal : scoreText(run.test)}
      </button>
    {/if}
  </div>
{/if}
{#if run && dialog === "predict"}<PredictDialog {run} {problem} {onclose} />{/if}
{#if run && dialog === "report"}<ReportDialog {run} {onclose} />{/if}

<style>
  div {
    display: flex;
    gap: 2px;
    margin-left: auto;
  }
  button {
    padding: 5px 7px;
    border-radius: 12px;
    color: var(--accent);
    font-size: 12px;
    font-weight: 600;
    white-space: nowrap;
  }
  button:hover,
  .score {
    background: var(--accent-wash);
    opacity: 1;
  }
</style>
