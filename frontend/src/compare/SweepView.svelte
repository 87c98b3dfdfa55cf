<!-- A sweep as it trains, and then its verdict. -->
<script lang="ts">
  import { api, explain } from "../api/client";
  import type { Band, Group, Run, Sweep } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text, translate } from "../text";
  import Button from "../ui/Button.svelte";
  import Icon from "../ui/Icon.svelte";
  import HeatMap from "./HeatMap.svelte";
  import Overlay from "./Overlay.svelte";
  import Verdicts from "./Verdicts.svelte";

  let { id, onopen }: { id: string; onopen: (run: Run) => void } = $props();

  const REFRESH_MS = 500;

  const { comparer, tables } = usePlayground();
  const words = text.compare;

  let sweep = $state.raw<Sweep>();
  let bands = $state.raw<Band[]>([]);
  let pointed = $state<number | null>(null);
  let timer: number | undefined;
  let isShown = true;

  const report = (error: unknown) => void (comparer.problem = explain(error));

  async function refresh() {
    // In this order, so that an ended sweep is never shown with unfinished curves.
    [sweep, bands] = [await api.sweep(id), await api.sweepCurves(id)];
    clearTimeout(timer);
    if (isShown && sweep.status === "running")
      timer = setTimeout(() => refresh().catch(report), REFRESH_MS);
  }
  $effect(() => {
    refresh().catch(report);
    return () => ((isShown = false), clearTimeout(timer));
  });

  const open = ({ runs }: Group) => api.run(runs[0]).then(onopen, report);
</script>

<header>
  <Button about={words.back} icon="undo" onclick={() => comparer.show("start")} />
  {#if sweep}
    <b>{tables.titleOf(sweep.data)}</b>
    <span class="caption">{words.size(sweep.groups.length, sweep.groups[0].runs.length)}</span>
    <span class="status" data-testid="sweep-status">{text.player.status[sweep.status]}</span>
    {#if sweep.status === "running"}
      <progress aria-label={text.player.progress} value={sweep.progress}></progress>
      <Button
        about={words.stop}
        icon="stop"
        onclick={() => api.stopSweep(id).then(refresh).catch(report)}
      />
    {:else if sweep.status === "interrupted"}
      <Button
        about={words.resume}
        icon="play"
        onclick={() => api.resumeSweep(id).then(refresh).catch(report)}
      />
    {/if}
    <a class="button" href="/api/sweeps/{id}/csv" title={words.csv.hint} download>
      <Icon name="download" />{words.csv.label}
    </a>
  {/if}
</header>

{#if sweep}
  {#if sweep.error_coded}<p class="note bad" role="alert">{translate(sweep.error_coded)}</p>{/if}
  {#each sweep.notes_coded as note, index (index)}<p class="note">{translate(note)}</p>{/each}
  <div class="pictures">
    <Overlay title={words.bands} {bands} {pointed} />
    <HeatMap groups={sweep.groups} {bands} onopen={open} />
  </div>
  <Verdicts groups={sweep.groups} bind:pointed onopen={open} />
{:else}
  <p class="nothing">{text.loading}</p>
{/if}

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 10px;
    margin-bottom: 6px;
  }
  .status {
    margin-left: auto;
  }
  .pictures {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 24px;
  }
</style>
