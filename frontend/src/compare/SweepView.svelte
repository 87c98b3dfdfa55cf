<!-- A sweep as it trains, and then its verdict. -->
<script lang="ts">
  import { api } from "../api/client";
  import type { Group, Run } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text, translate } from "../text";
  import Button from "../ui/Button.svelte";
  import Icon from "../ui/Icon.svelte";
  import Load from "../ui/Load.svelte";
  import HeatMap from "./HeatMap.svelte";
  import SweepAbout from "./SweepAbout.svelte";
  import SweepCurves from "./SweepCurves.svelte";
  import Verdicts from "./Verdicts.svelte";

  let { id, onopen }: { id: string; onopen: (run: Run) => void } = $props();

  const REFRESH_MS = 500;

  const { comparer, tables } = usePlayground();
  const words = text.compare;

  let pointed = $state<number | null>(null);
  let load: { refresh(): Promise<void> };

  // In this order, so that an ended sweep is never shown with unfinished curves.
  const request = async () => ({ sweep: await api.sweep(id), bands: await api.sweepCurves(id) });
  const change = (call: typeof api.stopSweep) =>
    comparer.action.run(() => call(id).then(load.refresh));
  const open = ({ runs }: Group) => comparer.action.run(() => api.run(runs[0]).then(onopen));
</script>

<Button about={words.back} icon="undo" onclick={() => comparer.show("start")} />
<Load
  bind:this={load}
  {request}
  refreshMs={({ sweep }) => sweep.status === "running" && REFRESH_MS}
>
  {#snippet children({ sweep, bands })}
    <header>
      <b>{tables.titleOf(sweep.data)}</b>
      <span class="caption">{words.size(sweep.groups.length, sweep.groups[0].runs.length)}</span>
      <span class="status" data-testid="sweep-status">{text.player.status[sweep.status]}</span>
      {#if sweep.status === "running"}
        <progress aria-label={text.player.progress} value={sweep.progress}></progress>
        <Button about={words.stop} icon="stop" onclick={() => change(api.stopSweep)} />
      {:else if sweep.status === "interrupted"}
        <Button about={words.resume} icon="play" onclick={() => change(api.resumeSweep)} />
      {/if}
      <a class="button" href="/api/sweeps/{id}/csv" title={words.csv.hint} download>
        <Icon name="download" />{words.csv.label}
      </a>
    </header>
    <SweepAbout {sweep} />
    {#if sweep.error_coded}<p class="note bad" role="alert">{translate(sweep.error_coded)}</p>{/if}
    {#each sweep.notes_coded as note, index (index)}<p class="note">{translate(note)}</p>{/each}
    <div class="pictures">
      <SweepCurves {sweep} {pointed} />
      <HeatMap groups={sweep.groups} {bands} onopen={open} />
    </div>
    <Verdicts {sweep} bind:pointed onopen={open} />
  {/snippet}
</Load>

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 10px;
    margin-bottom: 6px;
  }
  b {
    overflow-wrap: anywhere;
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
