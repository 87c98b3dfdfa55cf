<!-- A band for each group, of the loss or the accuracy, on the validation or the training rows. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { api } from "../api/client";
  import type { Sweep } from "../api/types";
  import type { Measure, Split } from "../curves/series";
  import { text } from "../text";
  import Load from "../ui/Load.svelte";
  import CurveChoice from "./CurveChoice.svelte";
  import Overlay from "./Overlay.svelte";

  let { sweep, pointed = null }: { sweep: Sweep; pointed?: number | null } = $props();

  const words = text.compare;

  let split = $state<Split>("val");
  let measure = $state<Measure>(untrack(() => sweep.by));
  let load: { refresh(): Promise<void> };

  async function request() {
    const asked = { split, measure };
    return { ...asked, bands: await api.sweepCurves(sweep.id, `${split}_${measure}`) };
  }

  let isFirst = true;
  $effect(() => {
    void [sweep, split, measure];
    if (!isFirst) untrack(load.refresh);
    isFirst = false;
  });
</script>

<div>
  {#if sweep.has_accuracy || sweep.groups.some(({ accuracy }) => accuracy !== null)}
    <CurveChoice bind:split bind:measure />
  {:else}
    <CurveChoice bind:split />
  {/if}
  <Load bind:this={load} {request}>
    {#snippet children({ split, measure, bands })}
      <Overlay title={words.bands(words.curves[split][measure])} {measure} {bands} {pointed} />
    {/snippet}
  </Load>
</div>

<style>
  div {
    flex: 2 1 380px;
    min-width: 0;
  }
</style>
