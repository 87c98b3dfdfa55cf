<script lang="ts">
  import { api } from "../api/client";
  import type { Group } from "../api/types";
  import DamagedRow from "../library/DamagedRow.svelte";
  import DeleteButton from "../library/DeleteButton.svelte";
  import List from "../library/List.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { when } from "../text/format";
  import Load from "../ui/Load.svelte";
  import { variedText } from "./naming";

  const REFRESH_MS = 2000;

  const { comparer, player, tables } = usePlayground();
  const words = text.compare;

  let load: { refresh(): Promise<void> };
  const titleOf = (name: string) => tables.titleOf(name);

  const remove = (id: string, groups: Group[] = []) =>
    comparer.action.run(async () => {
      await api.deleteSweep(id);
      for (const run of groups.flatMap(({ runs }) => runs)) player.forget(run);
      // A damaged sweep does not list its runs.
      if (player.live?.run.sweep === id) player.forget(player.live.run.id);
      await load.refresh();
    });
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
          {const { id, name, data, groups, status, created } = $derived(sweep)}
          <tr>
            <td>
              <button class="button link" onclick={() => comparer.show({ sweep: id })}>
                {name ?? titleOf(data)}
              </button>
              <p class="caption">
                {[
                  ...(name ? [titleOf(data)] : []),
                  ...variedText(sweep, { titleOf }).slice(0, 3),
                ].join(" · ")}
              </p>
            </td>
            <td>{words.size(groups.length, groups[0].runs.length)}</td>
            <td>{text.player.status[status]}</td>
            <td>{when(created)}</td>
            <td class="bin">
              <DeleteButton about={words.delete} bare onconfirm={() => remove(id, groups)} />
            </td>
          </tr>
        {/if}
      {/each}
    </List>
    {#if !sweeps.length}<p class="caption">{words.noSweeps}</p>{/if}
  {/snippet}
</Load>

<style>
  button {
    height: auto;
    padding: 0;
    text-align: start;
    white-space: normal;
  }
  button,
  p {
    overflow-wrap: anywhere;
  }
</style>
