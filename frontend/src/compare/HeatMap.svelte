<!-- The validation loss over two settings. It shows nothing unless the groups form such a grid. -->
<script lang="ts">
  import type { Band, Group } from "../api/types";
  import { text } from "../text";
  import { figure } from "../text/format";
  import { groupName, settingName, valueText } from "./naming";

  let {
    groups,
    bands,
    onopen,
  }: { groups: Group[]; bands: Band[]; onopen: (group: Group) => void } = $props();

  /** What a column needs, and the row headings. */
  const CELL_WIDTH = 58;
  const HEADING_WIDTH = 84;

  let width = $state(0);

  const paths = $derived(Object.keys(groups[0].values));
  const [down = [], across = []] = $derived(
    paths.map((path) => [...new Set(groups.map(({ values }) => valueText(values[path], path)))]),
  );
  /** Columns that do not fit go on below, in a table of their own. */
  const parts = $derived.by(() => {
    const most = Math.max(1, Math.floor((width - HEADING_WIDTH) / CELL_WIDTH));
    const count = Math.ceil(across.length / most);
    const size = Math.ceil(across.length / count);
    const columns = [...across.keys()];
    return Array.from({ length: count }, (_, at) => columns.slice(at * size, (at + 1) * size));
  });
  const losses = $derived(
    groups.map(({ mean, verdict }, index) =>
      verdict ? mean : (bands[index]?.mean.at(-1) ?? null),
    ),
  );

  /** From 1 for the lowest loss to 0 for the highest, by ratio. */
  function strength(loss: number | null) {
    const logs = losses.filter((each) => each !== null).map((each) => Math.log(each || 1e-12));
    const [least, most] = [Math.min(...logs), Math.max(...logs)];
    return loss === null ? 0 : (most - Math.log(loss || 1e-12)) / (most - least || 1);
  }
</script>

{#if paths.length === 2 && down.length * across.length === groups.length}
  <div
    style:flex-basis="{Math.max(340, HEADING_WIDTH + CELL_WIDTH * across.length)}px"
    bind:clientWidth={width}
  >
    {#each width ? parts : [] as columns, part (part)}
      <table class="figure" aria-label={text.compare.heatMap}>
        <thead>
          <tr>
            <td class="caption" style:width="{HEADING_WIDTH - 6}px">
              {settingName(paths[1])}&nbsp;→<br />{settingName(paths[0])}&nbsp;↓
            </td>
            {#each columns as column (column)}<th>{across[column]}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each down as value, row (value)}
            <tr>
              <th scope="row">{value}</th>
              {#each columns as column (column)}
                {const index = $derived(row * across.length + column)}
                {const { verdict, values } = $derived(groups[index])}
                <td>
                  <button
                    class={verdict}
                    style:--strength="{4 + 46 * strength(losses[index])}%"
                    title="{groupName(values)}: {text.compare.openGroup}"
                    onclick={() => onopen(groups[index])}
                  >
                    {losses[index] === null ? "–" : figure(losses[index]!)}
                    {#if verdict}<small>{text.compare.verdicts[verdict]}</small>{/if}
                  </button>
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {/each}
  </div>
{/if}

<style>
  div {
    flex-grow: 1;
    min-width: 0;
  }
  table {
    width: 100%;
    border-spacing: 3px;
    table-layout: fixed;
    overflow-wrap: anywhere;
  }
  table:only-child {
    height: 240px;
  }
  td {
    padding: 0;
  }
  thead td,
  thead th {
    height: 24px;
  }
  th {
    font-weight: 500;
  }
  button {
    width: 100%;
    height: 100%;
    min-height: 40px;
    border-radius: 7px;
    background: color-mix(in srgb, var(--accent) var(--strength), var(--paper));
    font-size: 12px;
  }
  tbody td {
    height: 1px; /* Lets the button fill the row. */
  }
  button:hover,
  .best {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  small {
    display: block;
  }
</style>
