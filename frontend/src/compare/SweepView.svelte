<!-- A sweep as it trains, and then its verdict. -->
<script lang="ts">
  import { api } from "../api/client";
  import type { Axis, Group, Run } from "../api/types";
  import { following, isSmall } from "../map/following";
  import SettingsMap from "../map/SettingsMap.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text, translate } from "../text";
  import Button from "../ui/Button.svelte";
  import Icon from "../ui/Icon.svelte";
  import Load from "../ui/Load.svelte";
  import SweepAbout from "./SweepAbout.svelte";
  import SweepCurves from "./SweepCurves.svelte";
  import Verdicts from "./Verdicts.svelte";

  let { id, onopen }: { id: string; onopen: (run: Run) => void } = $props();

  const REFRESH_MS = 300;
  /** Of a map, the cells say all that a longer table would. */
  const MOST_ROWS_UNDER_A_MAP = 100;

  const { comparer, tables } = usePlayground();
  const words = text.compare;

  let pointed = $state<number | null>(null);
  let load: { refresh(): Promise<void> };

  // svelte-ignore state_referenced_locally
  const request = following(id);
  const isScale = ({ values }: Axis) => values.length > 2 && values.every(Number.isFinite);
  const change = (call: typeof api.stopSweep) =>
    comparer.action.run(() => call(id).then(load.refresh));
  const openRun = (run: string) => comparer.action.run(() => api.run(run).then(onopen));
  const open = ({ runs }: Group) => openRun(runs[0]);
</script>

<Button about={words.back} icon="undo" onclick={() => comparer.show("start")} />
<Load
  bind:this={load}
  {request}
  refreshMs={({ sweep }) => sweep.status === "running" && REFRESH_MS}
>
  {#snippet children({ sweep, axes, cells })}
    {const isMap = $derived(
      axes.length === 2 || (axes.length === 1 && (!isSmall(sweep) || isScale(axes[0]))),
    )}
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
      {#if isSmall(sweep)}<SweepCurves {sweep} {pointed} />{/if}
      {#if isMap}<SettingsMap {sweep} {axes} {cells} onopen={openRun} />{/if}
    </div>
    {#if !isMap || isSmall(sweep) || (sweep.groups[0].runs.length > 1 && sweep.groups.length <= MOST_ROWS_UNDER_A_MAP)}
      <Verdicts {sweep} bind:pointed onopen={open} />
    {/if}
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
