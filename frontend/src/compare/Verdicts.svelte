<script lang="ts">
  import type { Group } from "../api/types";
  import { text, translate } from "../text";
  import { figure, percent } from "../text/format";
  import Interval from "../ui/Interval.svelte";
  import { groupColour, groupName } from "./values";

  interface Props {
    groups: Group[];
    pointed: number | null;
    onopen: (group: Group) => void;
  }
  let { groups, pointed = $bindable(), onopen }: Props = $props();

  const words = text.compare;
  const intervalOf = ({ mean, low, high }: Group) => ({
    value: mean!,
    low: low ?? mean!,
    high: high ?? mean!,
  });
  const among = $derived(groups.filter(({ mean }) => mean !== null).map(intervalOf));
  const hasAccuracy = $derived(groups.some(({ accuracy }) => accuracy !== null));
</script>

<table class="sheet figure">
  <thead>
    <tr>
      <td></td>
      <th colspan="2" title={words.loss.hint}>{words.loss.label}</th>
      {#if hasAccuracy}<th>{text.result.accuracy}</th>{/if}
      <th title={words.wobble.hint}>{words.wobble.label}</th>
      <th colspan="2">{words.verdict}</th>
    </tr>
  </thead>
  <tbody>
    {#each groups as group, index (index)}
      {const { mean, accuracy, wobble, verdict } = $derived(group)}
      <tr onpointerenter={() => (pointed = index)} onpointerleave={() => (pointed = null)}>
        <th scope="row">
          <button title={words.openGroup} onclick={() => onopen(group)}>
            <i class="swatch" style:background={groupColour(index)}></i>{groupName(group.values)}
          </button>
        </th>
        <td data-label={words.loss.label}>{mean === null ? "–" : figure(mean)}</td>
        <td
          class="plot"
          title={group.low === null
            ? ""
            : text.tables.range(figure(group.low), figure(group.high!))}
        >
          {#if mean !== null}<Interval
              {...intervalOf(group)}
              {among}
              colour={groupColour(index)}
            />{/if}
        </td>
        {#if hasAccuracy}<td data-label={text.result.accuracy}>
            {accuracy === null ? "–" : percent(accuracy)}
          </td>{/if}
        <td data-label={words.wobble.label}>{wobble === null ? "–" : figure(wobble)}</td>
        <td class="verdict">
          {#if verdict}<b class={verdict} data-testid="verdict">{words.verdicts[verdict]}</b>{/if}
        </td>
        <td class="sentence">{group.sentence_coded && translate(group.sentence_coded)}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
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
      width: 42%;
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
