<script lang="ts">
  import { untrack } from "svelte";
  import { api, explain } from "../api/client";
  import type { Point } from "../api/types";
  import { nearestPoint } from "../state/curve";
  import { oneAtATime } from "../state/one-at-a-time";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Chart from "./Chart.svelte";
  import { ChartOptions } from "./chart-options.svelte";

  const playground = usePlayground();
  const { player } = playground;
  const words = text.result;
  const options = new ChartOptions();

  $effect(() => {
    void player.live;
    options.zoom = null;
  });

  const pastEpoch = $derived(player.viewer.pastEpoch);
  const hasReachedPast = $derived((player.live?.epoch ?? 0) >= (pastEpoch ?? Infinity));
  /** A long curve may have skipped the epoch on show, such as the one that early stopping kept. */
  let skipped = $state.raw<{ run: string; point?: Point }>();
  const loadSkipped = oneAtATime(async () => {
    const { live } = player;
    if (!live || !pastEpoch || !hasReachedPast) return;
    if (nearestPoint(live.points, pastEpoch)?.epoch === pastEpoch) return;
    const point = await api.point(live.run.id, pastEpoch).catch(() => undefined);
    skipped = { run: live.run.id, point };
  });
  $effect(() => {
    void [player.live, pastEpoch, hasReachedPast];
    untrack(loadSkipped);
  });

  const scores = $derived.by(() => {
    const { live } = player;
    // The first weights have no scores.
    if (!live?.epoch || (pastEpoch === 0 && options.pointedEpoch === null)) return undefined;
    const epoch = options.pointedEpoch ?? pastEpoch ?? live.epoch;
    if (skipped?.run === live.run.id && skipped.point?.epoch === epoch) return skipped.point;
    return nearestPoint(live.points, Math.min(epoch, live.epoch));
  });

  async function isItReal() {
    const { live, ghost } = player;
    try {
      await playground.comparer.sweep({
        spec: (await api.run(ghost!.id)).spec,
        against: [live!.run.spec],
      });
    } catch (error) {
      playground.notice = explain(error);
    }
  }
</script>

<div class="curves">
  <Chart measure="loss" {options} {scores} />
  {#if playground.inspection.task !== "regression"}<Chart
      measure="accuracy"
      {options}
      {scores}
    />{/if}
  <div class="tools caption">
    <button
      title={words.log.hint}
      aria-pressed={options.isLogarithmic}
      onclick={() => (options.isLogarithmic = !options.isLogarithmic)}
    >
      {words.log.label}
    </button>
    <label title={words.smoothing.hint}>
      {words.smoothing.label}<input
        type="range"
        max="1"
        step="0.05"
        bind:value={options.smoothing}
      />
    </label>
    {#if options.zoom}
      <button onclick={() => (options.zoom = null)}>{words.zoomOut}</button>
    {:else if player.ghost}
      <button
        class="ghost"
        aria-label={text.compare.isItReal.label}
        title={words.ghost.hint}
        onclick={isItReal}
      >
        <i></i>{words.ghost.label}
      </button>
    {/if}
  </div>
</div>

<style>
  .curves {
    display: flex;
    flex: 1.1 1 0;
    flex-direction: column;
    min-height: 210px;
  }
  .tools,
  label {
    display: flex;
    align-items: center;
    gap: 4px;
    white-space: nowrap;
  }
  .tools {
    gap: 6px;
    padding-top: 2px;
  }
  label {
    margin-right: auto;
  }
  input {
    width: 48px;
    height: 14px;
    margin: 0;
  }
  button {
    height: 22px;
    padding: 0 7px;
    border: 1px solid var(--line);
    border-radius: 6px;
  }
  button[aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--accent-wash);
    color: var(--accent);
  }
  .ghost {
    color: var(--accent);
  }
  i {
    display: inline-block;
    width: 12px;
    margin: 0 4px 3px 0;
    border-top: 2px solid var(--accent);
    opacity: 0.35;
  }
</style>
