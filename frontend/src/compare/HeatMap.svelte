<!-- The validation loss over two settings. It shows nothing unless the groups form such a grid. -->
<script lang="ts">
  import type { Band, Group } from "../api/types";
  import { text } from "../text";
  import { figure } from "../text/format";
  import { groupName, settingName, valueText } from "./values";

  let {
    groups,
    bands,
    onopen,
  }: { groups: Group[]; bands: Band[]; onopen: (group: Group) => void } = $props();

  const paths = $derived(Object.keys(groups[0].values));
  const [down = [], across = []] = $derived(
    paths.map((path) => [...new Set(groups.map(({ values }) => valueText(values[path])))]),
  );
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
  <table class="figure" aria-label={text.compare.heatMap}>
    <thead>
      <tr>
        <td class="caption">{settingName(paths[1])} →<br />{settingName(paths[0])} ↓</td>
        {#each across as value (value)}<th>{value}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each down as value, row (value)}
        <tr>
          <th scope="row">{value}</th>
          {#each across as _, column (column)}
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
{/if}

<style>
  table {
    flex: 1 1 340px;
    height: 240px;
    border-spacing: 3px;
  }
  td {
    height: inherit;
    padding: 0;
  }
  thead td,
  thead th {
    height: 24px;
  }
  thead td {
    width: 84px;
  }
  th {
    font-weight: 500;
  }
  button {
    width: 100%;
    min-width: 54px;
    height: 100%;
    border-radius: 7px;
    background: color-mix(in srgb, var(--accent) var(--strength), var(--paper));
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
