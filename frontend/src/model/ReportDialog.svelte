<!-- The test score with its interval, beside the baselines. -->
<script lang="ts">
  import { api } from "../api/client";
  import type { Estimate, Report, Run } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text, translate } from "../text";
  import { amount, percent } from "../text/format";
  import Dialog from "../ui/Dialog.svelte";
  import Interval from "../ui/Interval.svelte";
  import Load from "../ui/Load.svelte";
  import ClassScores from "./ClassScores.svelte";
  import Threshold from "./Threshold.svelte";

  let { run, onclose }: { run: Run; onclose: () => void } = $props();

  const { player } = usePlayground();
  const words = text.report;
  /** A new threshold changes the run, and needs no new report. */
  const id = $derived(run.id);
  const written = ({ measure }: Report, value: number) =>
    measure === "accuracy" ? percent(value) : amount(value, 3);

  /** An ended run's socket is closed, so it brings no news of the change. */
  function onchange(changed: Run) {
    if (player.live?.run.id !== changed.id) return;
    player.live.run = changed;
    player.viewer.onNews();
  }
</script>

{#snippet row(report: Report, name: keyof typeof words.models, score: Estimate, verdict = "")}
  <tr>
    <th scope="row" title={words.models[name].hint}>{words.models[name].label}</th>
    <td>
      <b>{written(report, score.value)}</b>
      <div class="caption">
        {text.tables.range(written(report, score.low), written(report, score.high))}
      </div>
    </td>
    <td class="plot">
      <Interval
        {...score}
        among={[report.score, ...report.baselines.map(({ score }) => score)]}
        colour={name === "network" ? "var(--accent)" : "var(--soft-ink)"}
      />
    </td>
    <td class="verdict">{verdict}</td>
  </tr>
{/snippet}

<Dialog title={words.open.label} width={820} {onclose}>
  {#key id}<Load request={() => api.report(id)} working={words.working}>
      {#snippet children(report)}
        {#each report.leaks_coded as leak (leak.text)}
          <p class="note leak" role="status">{translate(leak)}</p>
        {/each}
        <table class="sheet figure">
          <thead>
            <tr>
              <td></td><th colspan="3">{words.measures[report.measure](report.test_rows)}</th>
            </tr>
          </thead>
          <tbody>
            {@render row(report, "network", report.score)}
            {#each report.baselines as { name, score }, index (name)}
              {@render row(report, name, score, translate(report.summary_coded[index]))}
            {/each}
          </tbody>
        </table>
        {#each report.about_groups_coded as note (note.text)}<p>{translate(note)}</p>{/each}
        {const two = $derived(report.two_classes)}
        <p class="caption">
          {#if report.measure === "average_precision"}
            {two ? words.rankingOne(String(two.positive)) : words.rankingSeveral}
          {/if}
          {#if two && two.roc_auc !== null}{words.rocAuc(two.roc_auc.toFixed(3))}{/if}
          {words.method(report.baseline_rows)}
        </p>
        {#if two}
          <Threshold {run} {two} {onchange} />
        {:else if report.classes.some((each) => each.is_rare)}
          <ClassScores classes={report.classes} />
        {/if}
        <p class="note">{words.lookOnce}</p>
      {/snippet}
    </Load>{/key}
</Dialog>

<style>
  th,
  td:nth-child(2) {
    white-space: nowrap;
  }
  .plot {
    width: 30%;
  }
  b {
    font-size: 16px;
  }
  .leak {
    margin: 0 0 6px;
  }
  p {
    margin-top: 10px;
  }
  @media (max-width: 700px) {
    tr {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
      align-items: center;
      padding-block: 6px;
      border-bottom: 1px solid var(--line);
    }
    tr > :is(th, td) {
      width: auto;
      padding: 0;
      border: 0;
      white-space: normal;
    }
    td:nth-child(2) {
      text-align: end;
    }
    .plot {
      width: auto;
    }
    thead th,
    .plot,
    .verdict {
      grid-column: 1 / -1;
    }
  }
</style>
