<!-- The ways to begin a comparison, and the earlier ones. -->
<script lang="ts">
  import { api } from "../api/client";
  import RunLists from "../library/RunLists.svelte";
  import MapForm from "../map/MapForm.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Load from "../ui/Load.svelte";
  import SweepForm from "./SweepForm.svelte";
  import SweepList from "./SweepList.svelte";

  const { comparer } = usePlayground();
  const words = text.compare;

  let picked = $state<string[]>([]);
</script>

<div class="columns">
  <section>
    <h3>{words.vary}</h3>
    <SweepForm />
  </section>
  <section>
    <h3>{text.map.title}</h3>
    <MapForm />
  </section>
  <section>
    <h3>{words.presets}</h3>
    <Load request={api.sweepPresets}>
      {#snippet children(presets)}
        {#each presets as { name, plan } (name)}
          <button class="entry" onclick={() => comparer.sweep(plan)}>
            <b>{words.each[name].label}</b><span>{words.each[name].hint}</span>
          </button>
        {/each}
      {/snippet}
    </Load>
  </section>
</div>

<details open>
  <summary>{words.earlier}</summary>
  <SweepList />
</details>
<details open>
  <summary>{words.pick}</summary>
  <RunLists bind:picked onclose={() => (comparer.isOpen = false)} />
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
