<script lang="ts">
  import type { Examples } from "../api/types";
  import { text } from "../text";
  import { figure, percent } from "../text/format";
  import { unpack } from "../ui/tiles";
  import GreyPicture from "./GreyPicture.svelte";

  interface Props {
    examples: Examples;
    /** The validation row that is going through the network. */
    chosen: number | null;
    onchoose: (row: number) => void;
  }
  let { examples, chosen, onchoose }: Props = $props();

  const words = text.result;
  const pixels = $derived(examples.pictures && unpack(examples.pictures));
  const rows = $derived(
    examples.actual.map((actual, index) => {
      const [predicted, confidence] = [examples.predicted[index], examples.confidence?.[index]];
      const written = (value: string | number) =>
        confidence ? String(value) : figure(Number(value));
      return {
        actual: written(actual),
        predicted: written(predicted),
        isWrong: confidence !== undefined && actual !== predicted,
        hint: words.example(written(predicted), confidence && percent(confidence), written(actual)),
      };
    }),
  );
</script>

{#if rows.length === 0}
  <p class="nothing">{words.noExamples}</p>
{:else if pixels}
  {const area = $derived(pixels.length / rows.length)}
  <ul class={{ wordy: rows.some(({ actual }) => actual.length > 2) }}>
    {#each rows as { actual, predicted, isWrong, hint }, index (index)}
      <li class={{ wrong: isWrong && rows.some((row) => !row.isWrong) }} title={hint}>
        <button
          aria-label={hint}
          aria-pressed={examples.rows[index] === chosen}
          onclick={() => onchoose(examples.rows[index])}
        >
          <GreyPicture pixels={pixels.subarray(index * area, (index + 1) * area)} />
        </button>
        <span>
          {#if isWrong}<s>{predicted}</s>{/if}
          {actual}
        </span>
      </li>
    {/each}
  </ul>
{:else}
  <table class="sheet figure">
    <thead>
      <tr>
        {#if examples.names}<th class="name" title={examples.identifier}>
            {examples.identifier ?? words.row}
          </th>{/if}
        {#each examples.columns! as column (column)}<th title={column}>
            {column}
          </th>{/each}
        <th class="label">{words.actual}</th>
        <th class="label">{words.predicted}</th>
      </tr>
    </thead>
    <tbody>
      {#each rows as { actual, predicted, isWrong, hint }, index (index)}
        <tr
          title={hint}
          class={{ chosen: examples.rows[index] === chosen }}
          onclick={() => onchoose(examples.rows[index])}
        >
          {#if examples.names}<td title={examples.names[index]}>{examples.names[index]}</td>{/if}
          {#each examples.inputs![index] as value, column (column)}<td
              class="caption"
              title={String(value ?? "")}
            >
              {typeof value === "number" ? +value.toPrecision(4) : value}
            </td>{/each}
          <td><button title={text.example.open.hint}>{actual}</button></td>
          <td>
            {#if isWrong}<s>{predicted}</s>{:else}{predicted}{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(6, minmax(0, 1fr));
    gap: 1px 6px;
    width: min(100cqw, (100cqh - 88px) * 1.2 + 30px);
    padding: 3px;
  }
  tbody tr {
    cursor: pointer;
  }
  tbody tr:hover,
  .chosen {
    background: var(--accent-wash);
  }
  .wordy {
    grid-template-columns: repeat(auto-fill, minmax(62px, 1fr));
    width: 100%;
  }
  .wordy s {
    display: block;
  }
  li button {
    display: block;
    width: 100%;
    border-radius: 7px;
  }
  [aria-pressed="true"] {
    box-shadow: 0 0 0 3px var(--accent);
  }
  span,
  th,
  td {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  span {
    display: block;
    font-size: 10.5px;
    text-align: center;
  }
  s {
    color: var(--bad);
    font-weight: 600;
  }
  .wrong {
    --backdrop: #8f2019;
  }
  table {
    font-size: 12px;
    table-layout: fixed;
  }
  th,
  td {
    padding: 3px;
  }
  .name {
    width: min(20cqw, 120px);
  }
  .label {
    width: min(19cqw, 110px);
  }
  @container (max-width: 480px) {
    tr > :nth-child(n + 4):nth-last-child(n + 3) {
      display: none;
    }
  }
</style>
