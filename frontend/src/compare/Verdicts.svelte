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
        <td>{mean === null ? "–" : figure(mean)}</td>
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
        {#if hasAccuracy}<td>{accuracy === null ? "–" : percent(accuracy)}</td>{/if}
        <td>{wobble === null ? "–" : figure(wobble)}</td>
        <td>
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
  }
  button:hover {
    color: var(--accent);
  }
  .plot {
    width: 13%;
    min-width: 90px;
  }
  .sentence {
    width: 42%;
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
</style>
