<script lang="ts">
  import type { Column, Table } from "../api/types";
  import { text } from "../text";
  import { count } from "../text/format";
  import Choice from "../ui/Choice.svelte";
  import Switch from "../ui/Switch.svelte";
  import { kindIn, type Choices } from "./choices";
  import Distribution from "./Distribution.svelte";

  interface Props {
    table: Table;
    data: Choices;
    /** The column whose equal values stay on one side, if it is no input for that reason. */
    onlySplits?: string;
    onchange: (changes: Partial<Choices>) => void;
  }
  let { table, data, onlySplits, onchange }: Props = $props();

  const words = text.tables;
  const leaks = $derived(table.columns.find(({ name }) => name === data.target)?.leaks ?? []);

  const kindOf = (column: Column) => kindIn(data, column);
  const isUsable = (kind: Column["kind"]) => kind !== "text" && kind !== "id";

  function use(column: Column, on: boolean) {
    const { name } = column;
    const drop = on ? data.drop.filter((each) => each !== name) : [...data.drop, name];
    onchange({ drop });
    if (on && !isUsable(kindOf(column))) setKind(column, column.kinds[0]);
    else if (on && name === onlySplits) setKind(column, kindOf(column)); // A stated kind keeps it.
  }

  function setKind({ name }: Column, kind: Column["kind"]) {
    onchange({
      kinds: { ...data.kinds, [name]: kind },
      ...(name === data.target && { task: null }),
    });
  }
</script>

<table class="sheet figure">
  <thead>
    <tr>
      <th class="use">{words.columns.use}</th>
      <th>{words.size(table.rows, table.columns.length)}</th>
      <th class="kind">{words.columns.kind}</th>
      <th class="missing">{words.columns.missing}</th>
      <th class="values">{words.columns.values}</th>
    </tr>
  </thead>
  <tbody>
    {#each table.columns as column (column.name)}
      {const { name } = $derived(column)}
      {const isTarget = $derived(name === data.target)}
      {const isUsed = $derived(
        isUsable(kindOf(column)) && !data.drop.includes(name) && name !== onlySplits,
      )}
      <tr class={{ target: isTarget, unused: !isUsed && !isTarget }}>
        <td>
          {#if isTarget}<b>{words.target.label}</b>{:else}
            <Switch about={words.use(name)} on={isUsed} onchange={(on) => use(column, on)} />
          {/if}
        </td>
        <th scope="row">
          <button title={words.predictThis} onclick={() => onchange({ target: name, task: null })}>
            {name}
          </button>
          {#if leaks.some((group) => group.includes(name))}<span class="note">
              {words.leak}
            </span>{/if}
        </th>
        <td>
          <Choice
            about={words.kind(name)}
            value={kindOf(column)}
            options={Object.fromEntries(
              column.kinds.map((kind) => [kind, words.kinds[kind]]),
            ) as typeof words.kinds}
            onchange={(kind) => setKind(column, kind)}
          />
        </td>
        <td class={["gaps", { none: !column.missing }]} data-label={words.columns.missing}>
          {column.missing ? count(column.missing) : "–"}
        </td>
        <td class="spread"><Distribution {column} kind={kindOf(column)} /></td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    table-layout: fixed;
  }
  tbody :is(th, td) {
    padding-block: 2px;
    overflow-wrap: anywhere;
  }
  td :global(select) {
    width: 100%;
    height: 26px;
  }
  button {
    text-align: start;
  }
  button:hover,
  b {
    color: var(--accent);
  }
  .target {
    background: var(--accent-wash);
  }
  .unused th {
    color: var(--soft-ink);
    font-weight: 400;
  }
  .note {
    margin-left: 6px;
    padding: 2px 7px;
    font-size: 11px;
    white-space: nowrap;
  }
  @media (min-width: 701px) {
    .use,
    .missing {
      width: 76px;
    }
    .kind {
      width: 130px;
    }
    .values {
      width: 42%;
    }
  }
  @media (max-width: 700px) {
    tr {
      display: grid;
      grid-template-columns: 48px minmax(0, 1fr) 110px;
      align-items: center;
      gap: 2px 6px;
      padding: 4px;
      border-bottom: 1px solid var(--line);
    }
    tr > :is(th, td) {
      padding: 0;
      border: 0;
    }
    .missing,
    .values,
    .none {
      display: none;
    }
    .gaps,
    .spread {
      grid-column: 2 / -1;
    }
    .gaps {
      color: var(--soft-ink);
      font-size: 11px;
    }
    .gaps::before {
      content: attr(data-label) " ";
    }
  }
</style>
