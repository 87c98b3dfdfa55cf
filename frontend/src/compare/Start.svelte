<!-- The ways to begin a comparison, and the earlier ones. -->
<script lang="ts">
  import { api, explain } from "../api/client";
  import DamagedRow from "../library/DamagedRow.svelte";
  import DeleteButton from "../library/DeleteButton.svelte";
  import RunList from "../library/RunList.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { when } from "../text/format";
  import Button from "../ui/Button.svelte";
  import SweepForm from "./SweepForm.svelte";
  import { settingName } from "./values";

  const { comparer, tables } = usePlayground();
  const words = text.compare;

  let earlier = $state.raw(api.sweeps());
  let picked = $state<string[]>([]);
  const onclose = () => (comparer.isOpen = false);
  const remove = (id: string) => (earlier = api.deleteSweep(id).then(api.sweeps));
</script>

<div class="columns">
  <section>
    <h3>{words.vary}</h3>
    <SweepForm />
  </section>
  <section>
    <h3>{words.presets}</h3>
    {#await api.sweepPresets() then presets}
      {#each presets as { name, plan } (name)}
        <button class="entry" onclick={() => comparer.sweep(plan)}>
          <b>{words.each[name].label}</b><span>{words.each[name].hint}</span>
        </button>
      {/each}
    {:catch error}
      <p class="note bad" role="alert">{explain(error)}</p>
    {/await}
  </section>
</div>

{#await earlier then sweeps}
  {#if sweeps.length}
    <details open>
      <summary>{words.earlier}</summary>
      <table class="sheet">
        <tbody>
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
        </tbody>
      </table>
    </details>
  {/if}
{:catch error}
  <p class="note bad" role="alert">{explain(error)}</p>
{/await}

<details open>
  <summary>{words.pick}</summary>
  <RunList leftover={false} bind:picked {onclose} />
  <RunList leftover bind:picked {onclose} />
</details>
{#if picked.length}
  <footer>
    <Button
      about={words.overlay(picked.length)}
      icon="compare"
      primary
      onclick={() => comparer.show({ runs: picked })}
    />
  </footer>
{/if}

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(400px, 100%), 1fr));
    gap: 12px 36px;
  }
  h3,
  summary {
    padding: 8px 0 6px;
    color: var(--ink);
    font-size: 13px;
    font-weight: 600;
  }
  summary {
    cursor: pointer;
  }
  footer {
    position: sticky;
    bottom: 0;
    padding-top: 8px;
    text-align: center;
  }
</style>
