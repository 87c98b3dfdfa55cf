<!-- What a sweep found: one summary, and a row for each group. The figures are a click away. -->
<script lang="ts">
  import type { Group, Sweep } from "../api/types";
  import type { Measure } from "../curves/series";
  import { text, translate } from "../text";
  import { figure, percent } from "../text/format";
  import Interval from "../ui/Interval.svelte";
  import { useFirstRun } from "./first-run.svelte";
  import { groupNames, summaryText } from "./naming";
  import { groupColour } from "./values";

  interface Props {
    sweep: Sweep;
    pointed: number | null;
    onopen: (group: Group) => void;
  }
  let { sweep, pointed = $bindable(), onopen }: Props = $props();

  const words = text.compare;
  const WRITE = { loss: figure, accuracy: percent };
  const first = useFirstRun(() => sweep);

  let showsFigures = $state(false);

  const { groups, by } = $derived(sweep);
  const names = $derived(groupNames(sweep, first.known));
  const other = $derived(by === "loss" ? "accuracy" : "loss");
  const hasOther = $derived(groups.some((group) => scoreOf(group, other)));
  const among = $derived(groups.flatMap((group) => scoreOf(group, by) ?? []));

  function scoreOf(group: Group, measure: Measure) {
    const [value, low, high] =
      measure === "loss"
        ? [group.mean, group.low, group.high]
        : [group.accuracy, group.accuracy_low, group.accuracy_high];
    return value === null ? null : { value, low: low ?? value, high: high ?? value };
  }
</script>

{#snippet score(group: Group, measure: Measure)}
  {const found = $derived(scoreOf(group, measure))}
  <td data-label={words.curves.val[measure]}>
    {found ? WRITE[measure](found.value) : "–"}
    {#if showsFigures && found && found.low < found.high}
      <small>{text.tables.range(WRITE[measure](found.low), WRITE[measure](found.high))}</small>
    {/if}
  </td>
{/snippet}

{#if sweep.summary_coded}
  <p class="summary">
    <span data-testid="sweep-summary">{summaryText(sweep.summary_coded, names)}</span>
    <button
      class="button link"
      title={words.figures.hint}
      aria-expanded={showsFigures}
      onclick={() => (showsFigures = !showsFigures)}
    >
      {showsFigures ? words.noFigures : words.figures.label}
    </button>
  </p>
{/if}
<table class="sheet figure">
  <thead>
    <tr>
      <td></td>
      <th colspan="2" title={words.mean}>{words.curves.val[by]}</th>
      {#if hasOther}<th title={words.mean}>{words.curves.val[other]}</th>{/if}
      {#if showsFigures}<th title={words.wobble.hint}>{words.wobble.label}</th>{/if}
      <th colspan={showsFigures ? 2 : 1}>{words.verdict}</th>
    </tr>
  </thead>
  <tbody>
    {#each groups as group, index (index)}
      {const { wobble, verdict, diverged, counted } = $derived(group)}
      {const interval = $derived(scoreOf(group, by))}
      <tr onpointerenter={() => (pointed = index)} onpointerleave={() => (pointed = null)}>
        <th scope="row">
          <button title={words.openGroup} onclick={() => onopen(group)}>
            <i class="swatch" style:background={groupColour(index)}></i>{names[index]}
          </button>
        </th>
        {@render score(group, by)}
        <td class="plot">
          {#if interval}<Interval {...interval} {among} colour={groupColour(index)} />{/if}
        </td>
        {#if hasOther}{@render score(group, other)}{/if}
        {#if showsFigures}
          <td data-label={words.wobble.label}>{wobble === null ? "–" : figure(wobble)}</td>
        {/if}
        <td class="verdict">
          {#if verdict}<b class={verdict} data-testid="verdict">{words.verdicts[verdict]}</b>{/if}
          {#if diverged}<span class="diverged">{words.diverged(diverged, counted)}</span>{/if}
        </td>
        {#if showsFigures}
          <td class="sentence">{group.sentence_coded && translate(group.sentence_coded)}</td>
        {/if}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  .summary {
    margin: 8px 0;
    padding: 8px 12px;
    border-radius: 8px;
    background: var(--accent-wash);
    overflow-wrap: anywhere;
  }
  .summary button {
    height: auto;
    padding: 0 4px;
  }
  small {
    display: block;
    color: var(--soft-ink);
  }
  .diverged {
    display: inline-block;
    color: var(--warn);
    font-size: 12px;
  }
  tbody :is(th, td) {
    padding-block: 4px;
  }
  tbody tr:hover {
    background: var(--ground);
  }
  button {
    text-align: start;
    overflow-wrap: anywhere;
  }
  button:hover {
    color: var(--accent);
  }
  .sentence {
    color: var(--soft-ink);
    font-size: 12px;
  }
  b {
    padding: 2px 9px;
    border-radius: 10px;
    background: var(--accent-wash);
    color: var(--accent);
    font-size: 12px;
    white-space: nowrap;
  }
  .best {
    background: var(--accent);
    color: var(--paper);
  }
  .worse {
    background: var(--warn-wash);
    color: var(--warn);
  }
  @media (min-width: 701px) {
    tbody th {
      min-width: 130px;
    }
    .plot {
      width: 13%;
      min-width: 90px;
    }
    .sentence {
      width: 34%;
    }
  }
  @media (max-width: 700px) {
    /* Each group is a card: its name and verdict, its interval, its figures, and the sentence. */
    thead {
      display: none;
    }
    tr {
      display: grid;
      grid-template-columns: repeat(3, minmax(0, 1fr));
      gap: 2px 8px;
      padding-block: 8px;
      border-bottom: 1px solid var(--line);
    }
    tbody tr > :is(th, td) {
      padding: 0;
      border: 0;
    }
    tbody th {
      grid-area: 1 / 1 / 2 / 3;
    }
    .verdict {
      grid-area: 1 / 3;
      text-align: end;
    }
    .plot {
      grid-area: 2 / 1 / 3 / -1;
    }
    .sentence {
      grid-column: 1 / -1;
    }
    [data-label]::before {
      content: attr(data-label);
      display: block;
      color: var(--soft-ink);
      font-size: 11px;
    }
  }
</style>
