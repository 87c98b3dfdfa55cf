<script lang="ts">
  import { api } from "../api/client";
  import DamagedRow from "../library/DamagedRow.svelte";
  import DeleteButton from "../library/DeleteButton.svelte";
  import List from "../library/List.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { when } from "../text/format";
  import Load from "../ui/Load.svelte";
  import { settingName } from "./values";

  const REFRESH_MS = 2000;

  const { comparer, tables } = usePlayground();
  const words = text.compare;

  let load: { refresh(): Promise<void> };
  const remove = (id: string) => comparer.action.run(() => api.deleteSweep(id).then(load.refresh));
</script>

<Load
  bind:this={load}
  request={api.sweeps}
  refreshMs={(sweeps) => sweeps.some(({ status }) => status === "running") && REFRESH_MS}
>
  {#snippet children(sweeps)}
    <List>
      {#each sweeps as sweep (sweep.id)}
        {#if sweep.status === "damaged"}
          <DamagedRow
            item={sweep}
            columns={4}
            about={words.delete}
            onconfirm={() => remove(sweep.id)}
          />
        {:else}
          {const { id, data, groups, status, created } = $derived(sweep)}
          <tr>
            <td>
              <button class="button link" onclick={() => comparer.show({ sweep: id })}>
                {[
                  tables.titleOf(data),
                  ...Object.keys(groups[0].values).slice(0, 3).map(settingName),
                ].join(" · ")}
              </button>
            </td>
            <td>{words.size(groups.length, groups[0].runs.length)}</td>
            <td>{text.player.status[status]}</td>
            <td>{when(created)}</td>
            <td class="bin">
              <DeleteButton about={words.delete} bare onconfirm={() => remove(id)} />
            </td>
          </tr>
        {/if}
      {/each}
    </List>
    {#if !sweeps.length}<p class="caption">{words.noSweeps}</p>{/if}
  {/snippet}
</Load>
