<!-- The test score with its interval, beside the baselines. -->
<script lang="ts">
  import { api, explain } from "../api/client";
  import type { Estimate, Report, Run } from "../api/types";
  import { text, translate } from "../text";
  import { amount, percent } from "../text/format";
  import Dialog from "../ui/Dialog.svelte";
  import Interval from "../ui/Interval.svelte";

  let { run, onclose }: { run: Run; onclose: () => void } = $props();

  const words = text.report;
  const written = ({ measure }: Report, value: number) =>
    measure === "accuracy" ? percent(value) : amount(value, 3);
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
    <td>{verdict}</td>
  </tr>
{/snippet}

<Dialog title={words.open.label} width={820} {onclose}>
  {#await api.report(run.id)}
    <p class="nothing">{words.working}<progress></progress></p>
  {:then report}
    <table class="sheet figure">
      <thead>
        <tr><td></td><th colspan="3">{words.measures[report.measure](report.test_rows)}</th></tr>
      </thead>
      <tbody>
        {@render row(report, "network", report.score)}
        {#each report.baselines as { name, score }, index (name)}
          {@render row(report, name, score, translate(report.summary_coded[index]))}
        {/each}
      </tbody>
    </table>
    {#if report.two_classes}
      {const two = $derived(report.two_classes!)}
      <dl class="figure">
        {#each ["roc_auc", "precision", "recall"] as const as key (key)}
          {const about = $derived(words[key](String(two.positive)))}
          <div>
            <dt>{about.label}</dt>
            <dd><b>{two[key]?.toFixed(3) ?? "–"}</b></dd>
            <dd class="caption">{about.hint}</dd>
          </div>
        {/each}
      </dl>
    {/if}
    <p class="caption">{words.method(report.baseline_rows)}</p>
    <p class="note">{words.lookOnce}</p>
  {:catch error}
    <p class="note bad" role="alert">{explain(error)}</p>
  {/await}
</Dialog>

<style>
  .nothing {
    gap: 8px;
    padding: 48px;
  }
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
  dl {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 8px;
  }
  dl div {
    padding: 8px 12px;
    border-radius: 10px;
    background: var(--ground);
  }
  dd {
    margin: 0;
  }
  p {
    margin-top: 10px;
  }
</style>
