<!-- From a typical row to this one: how far each column pushed the prediction up or down. -->
<script lang="ts">
  import type { Understood } from "../api/files";
  import type { Prediction } from "../api/types";
  import { css, signColour } from "../result/colours";
  import { text } from "../text";
  import { amount, percent } from "../text/format";
  import { waterfall } from "./waterfall";

  let { answer, cells }: { answer: Prediction; cells: Understood["first_row"] } = $props();

  const MOST_STEPS = 7;
  const words = text.predict.reasons;
  const { labels, predictions } = $derived(answer);
  const label = $derived(labels && String(labels.length === 2 ? labels[1] : predictions[0]));
  const title = $derived(label === null ? words.title : words.titleFor(label));
  const baseline = $derived([answer.baseline!].flat()[0]);
  const steps = $derived(waterfall(answer.reasons![0], MOST_STEPS));
  const total = $derived(steps.reduce((sum, { share }) => sum + share, baseline));

  /** All to the same last digit, so that they can be added up by eye. */
  function written(value: number) {
    if (labels) return percent(value);
    const largest = Math.max(Math.abs(total), Math.abs(baseline), Math.abs(steps[0].share)) || 1;
    const unit = 10 ** (Math.floor(Math.log10(largest)) - 4);
    return amount(Math.round(value / unit) * unit);
  }

  function named([column, ...others]: string[]) {
    if (others.length) return words.others(others.length + 1);
    if (!Object.hasOwn(cells, column)) return column;
    return `${column} = ${cells[column] ?? text.predict.understood.blank}`;
  }
</script>

<table class="figure" data-testid="reasons">
  <caption class="caption">{title}</caption>
  <tbody>
    <tr class="end"><th scope="row">{words.baseline}</th><td></td><td>{written(baseline)}</td></tr>
    {#each steps as { columns, share, left, width } (columns[0])}
      <tr>
        <th scope="row" title={named(columns)}>{named(columns)}</th>
        <td>
          <div
            style:margin-left="{left}%"
            style:width="{width}%"
            style:background={css(signColour(share))}
          ></div>
        </td>
        <td>{share < 0 ? "−" : "+"}{written(Math.abs(share))}</td>
      </tr>
    {/each}
    <tr class="end"><th scope="row">{words.total}</th><td></td><td>{written(total)}</td></tr>
  </tbody>
</table>

<style>
  table {
    width: 100%;
    margin-top: 6px;
    font-size: 12px;
    table-layout: fixed;
  }
  caption,
  th {
    text-align: start;
  }
  th {
    width: 46%;
    overflow: hidden;
    font-weight: inherit;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  td:last-child {
    width: 26%;
    text-align: end;
  }
  .end {
    font-weight: 600;
  }
  div {
    min-width: 1px;
    height: 12px;
    border-radius: 2px;
  }
</style>
