<script lang="ts">
  import type { Importance } from "../api/types";
  import { figure } from "../text/format";
  import { sharedRange } from "./effects";
  import EffectChart from "./EffectChart.svelte";

  let { importance }: { importance: Importance } = $props();

  const most = $derived(Math.max(importance.rises[0], 1e-9));
  const range = $derived(sharedRange(importance.effects));
</script>

<table class="figure">
  <tbody>
    {#each importance.columns as name, at (name)}
      {const rise = $derived(importance.rises[at])}
      {const effect = $derived(importance.effects[at])}
      <tr>
        <th scope="row" title={name}>{name}</th>
        <td class="rise">
          <span class="caption">{Math.abs(rise) < 1e-3 ? "0" : figure(rise)}</span>
          <div style:width="{(100 * Math.max(0, rise)) / most}%"></div>
        </td>
        <td>
          {#if effect}<EffectChart {name} {effect} {range} />{/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 12px;
    table-layout: fixed;
  }
  tr + tr {
    border-top: 1px solid var(--line);
  }
  th {
    width: 25%;
    overflow: hidden;
    font-weight: 400;
    text-align: start;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  td {
    padding: 4px;
  }
  .rise {
    width: 15%;
  }
  div {
    min-width: 1px;
    height: 8px;
    border-radius: 3px;
    background: var(--accent);
  }
</style>
