<script lang="ts">
  import type { Importance } from "../api/types";
  import { figure } from "../text/format";

  let { importance }: { importance: Importance } = $props();

  const most = $derived(Math.max(importance.rises[0], 1e-9));
</script>

<table class="figure">
  <tbody>
    {#each importance.columns as name, at (name)}
      {const rise = $derived(importance.rises[at])}
      <tr>
        <th scope="row" title={name}>{name}</th>
        <td><div style:width="{(100 * Math.max(0, rise)) / most}%"></div></td>
        <td class="caption">{Math.abs(rise) < 1e-3 ? "0" : figure(rise)}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    font-size: 12px;
    table-layout: fixed;
  }
  th {
    width: 36%;
    overflow: hidden;
    font-weight: 400;
    text-align: start;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  div {
    min-width: 1px;
    height: 12px;
    border-radius: 3px;
    background: var(--accent);
  }
  .caption {
    width: 52px;
    text-align: end;
  }
</style>
