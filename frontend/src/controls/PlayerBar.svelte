<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { count, duration } from "../text/format";
  import Button from "../ui/Button.svelte";
  import Icon from "../ui/Icon.svelte";
  import Timeline from "./Timeline.svelte";

  const playground = usePlayground();
  const words = text.player;

  const live = $derived(playground.player.live);
  const run = $derived(live?.run);
  const epochs = $derived((run?.spec ?? playground.spec).train.epochs);
  const { viewer } = playground.player;
  const pastEpoch = $derived(viewer.moment === null ? undefined : viewer.scene?.epoch);
  const isOver = $derived(!playground.canGoOn);
  const isEdited = $derived(run && !playground.isCurrent && playground.inspection.large);
  const isBlocked = $derived(playground.refusal !== null);

  const mainButton = $derived.by(() => {
    if (playground.isPlaying) return words.pause;
    return playground.inspection.large && isOver ? words.train : words.play;
  });

  const status = $derived.by(() => {
    if (!live || !run) return words.untrained;
    if (live.isCutOff) return text.reconnecting;
    if (run.status === "queued" && live.progress?.stage === "compiling") return words.compiling;
    if (run.status === "queued" && live.progress?.stage === "waiting") return words.waiting;
    if (live.progress?.stage === "download") return words.downloading;
    if (live.progress?.stage === "redoing") return words.redoing;
    if (run.status === "finished" && run.epoch !== epochs)
      return words.stoppedEarly(run.best_epoch!);
    if (run.status === "diverged" && viewer.pastEpoch !== undefined)
      return words.divergedShowing(viewer.pastEpoch);
    if (run.status === "paused" && run.batch)
      return words.afterBatch(run.batch.number, run.batch.batches, run.batch.epoch);
    return words.status[run.status];
  });
  const secondsLeft = $derived(run?.status === "running" ? live?.progress?.seconds_left : null);
</script>

<div class="player">
  <Button about={words.reset} icon="reset" bare disabled={isBlocked} onclick={playground.reset} />
  <button
    class="main"
    title={mainButton.hint}
    disabled={isBlocked && isOver}
    onclick={playground.isPlaying ? playground.pause : playground.play}
  >
    <Icon name={playground.isPlaying ? "pause" : "play"} size={18} />{mainButton.label}
  </button>
  <Button
    about={words.stepBatch}
    icon="batch"
    bare
    disabled={isBlocked && isOver}
    onclick={playground.stepBatch}
  />
  <Button
    about={words.step}
    icon="step"
    bare
    disabled={isBlocked && isOver}
    onclick={playground.step}
  />
  <span class="stop">
    {#if !isOver}<Button about={words.stop} icon="stop" bare onclick={playground.stop} />{/if}
  </span>

  <div class="epoch figure">
    <span class="caption">{words.epoch}</span>
    <div>
      <b data-testid="epoch">{count(pastEpoch ?? live?.epoch ?? 0)}</b>
      <span class="caption">/ {epochs ? count(epochs) : "∞"}</span>
    </div>
  </div>

  <div class="progress">
    <div class="caption figure">
      <span role="status" data-testid="status">{status}</span>
      {#if viewer.moment !== null}
        <button onclick={() => viewer.goTo(null)}>{words.backToNow}</button>
      {:else if isEdited && !isOver}
        <button title={words.retrain.hint} disabled={isBlocked} onclick={playground.train}>
          {words.retrain.label}
        </button>
      {:else if isEdited}
        <span class="edited">{words.edited}</span>
      {:else}
        <span>{secondsLeft ? words.left(duration(secondsLeft)) : (run?.device ?? "")}</span>
      {/if}
    </div>
    <Timeline />
  </div>
</div>

<style>
  .player {
    display: flex;
    flex: 1 1 450px;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px;
    min-width: 0;
  }
  .main {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 5px;
    min-width: 90px;
    height: 38px;
    padding-right: 5px;
    border-radius: 19px;
    background: var(--accent);
    color: var(--paper);
    font-size: 1.08em;
    font-weight: 600;
    box-shadow: 0 2px 8px color-mix(in srgb, var(--accent) 35%, transparent);
  }
  .main:hover:not(:disabled) {
    filter: brightness(1.12);
  }
  .epoch {
    min-width: 80px;
    margin-left: 6px;
    line-height: 1.15;
    white-space: nowrap;
  }
  b {
    font-size: 1.55em;
    font-weight: 600;
  }
  .progress {
    display: grid;
    flex: 1 1 140px;
    gap: 1px;
  }
  .progress div {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    padding: 0 7px;
    gap: 0 8px;
  }
  .stop {
    display: flex;
    width: 32px;
  }
  .progress button {
    padding: 0 8px;
    border-radius: 9px;
    background: var(--accent-wash);
    color: var(--accent);
    font-weight: 600;
  }
  .edited {
    color: var(--warn);
  }
</style>
