<!-- How each of several classes fares, since one score for all hides the rare ones. -->
<script lang="ts">
  import type { Report } from "../api/types";
  import { text } from "../text";
  import { count, percent } from "../text/format";

  let { classes }: { classes: Report["classes"] } = $props();

  const words = text.report;
  const SHARES = ["precision", "recall"] as const;
</script>

<table class="sheet figure">
  <thead>
    <tr>
      <td></td>
      <th scope="col">{words.parts.test}</th>
      {#each [...SHARES, "averagePrecision"] as const as key (key)}
        <th scope="col" title={words.figures[key].hint}>{words.figures[key].label}</th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each classes as each (each.label)}
      <tr>
        <th scope="row">
          {each.label}
          {#if each.is_rare}<span class="caption">{words.rare}</span>{/if}
        </th>
        <td>{count(each.rows)}</td>
        {#each SHARES as key (key)}<td>{each[key] === null ? "–" : percent(each[key])}</td>{/each}
        <td>{each.average_precision?.toFixed(3) ?? "–"}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    margin-top: 12px;
  }
  span {
    color: var(--warn);
  }
  @media (max-width: 700px) {
    th,
    td {
      padding-inline: 3px;
    }
    tbody th {
      overflow-wrap: anywhere;
    }
  }
</style>
