<script lang="ts">
  import { untrack } from "svelte";
  import { api } from "../api/client";
  import type { Point } from "../api/types";
  import { nearestPoint } from "../state/curve";
  import { oneAtATime } from "../state/one-at-a-time";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Field from "../ui/Field.svelte";
  import Popover from "../ui/Popover.svelte";
  import Switch from "../ui/Switch.svelte";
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

  const isItReal = () => playground.comparer.isTheGapReal([player.ghost!.id, player.live!.run.id]);
</script>

<div class="curves">
  <div class="charts">
    <Chart measure="loss" {options} {scores}>
      <Popover width={250}>
        {#snippet opener(attributes)}
          <Button about={words.curveOptions} icon="sliders" bare small {...attributes} />
        {/snippet}
        <Field about={words.log}>
          <Switch
            about={words.log}
            on={options.isLogarithmic}
            onchange={(on) => (options.isLogarithmic = on)}
          />
        </Field>
        <Field about={words.smoothing}>
          <input
            type="range"
            aria-label={words.smoothing.label}
            max="1"
            step="0.05"
            bind:value={options.smoothing}
          />
        </Field>
      </Popover>
    </Chart>
    {#if playground.inspection.task !== "regression"}<Chart
        measure="accuracy"
        {options}
        {scores}
      />{/if}
  </div>

  {#if options.zoom}
    <button class="caption" onclick={() => (options.zoom = null)}>{words.zoomOut}</button>
  {:else if player.ghost}
    <button class="caption" title={words.ghost.hint} onclick={isItReal}>
      <i></i>{words.ghost.label}
    </button>
  {/if}
</div>

<style>
  .curves {
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
  }
  .charts {
    display: grid;
    flex: 1 0 auto;
    grid-template-columns: repeat(auto-fit, minmax(min(290px, 100%), 1fr));
    gap: 2px 18px;
  }
  button {
    align-self: end;
    padding: 2px 7px;
    font-weight: 600;
    color: var(--accent);
  }
  i {
    display: inline-block;
    width: 12px;
    margin: 0 4px 3px 0;
    border-top: 2px solid var(--accent);
    opacity: 0.35;
  }
  @media (max-width: 760px) {
    .charts {
      grid-auto-rows: 140px;
    }
  }
</style>
