<!-- How far the run has come, and a handle to pull back through its snapshots. -->
<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";

  const { player } = usePlayground();
  const { viewer } = player;
  const words = text.player;

  const live = $derived(player.live);
  const latest = $derived(live?.epoch ?? 0);
  const end = $derived(
    live?.run.status === "finished" ? latest : (live?.run.spec.train.epochs ?? latest),
  );
  const fraction = $derived(Math.max(end && latest / end, live?.progress?.fraction ?? 0));
  const snapshots = $derived(viewer.scene?.snapshots ?? []);
  const canLookBack = $derived(latest > 0 && snapshots.length > 0);

  const goTo = (epoch: number) => viewer.goTo(epoch < latest ? epoch : null);

  function pull({ currentTarget: handle }: { currentTarget: HTMLInputElement }) {
    const epoch = Math.min(handle.valueAsNumber, latest);
    handle.valueAsNumber = epoch;
    goTo(epoch);
  }

  /** Snapshots can be thousands of epochs apart, so a step of one epoch would show nothing new. */
  function step(event: KeyboardEvent) {
    const isBack = ["ArrowLeft", "ArrowDown"].includes(event.key);
    if (!isBack && !["ArrowRight", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    const at = viewer.moment ?? latest;
    // A pull can leave the handle beside the snapshot on show.
    const from = at === latest || snapshots.includes(at) ? at : viewer.scene!.epoch;
    goTo(
      isBack
        ? (snapshots.findLast((epoch) => epoch < from) ?? from)
        : (snapshots.find((epoch) => epoch > from) ?? latest),
    );
  }
</script>

<div>
  <progress aria-label={words.progress} value={fraction}></progress>
  {#if canLookBack}
    <input
      type="range"
      aria-label={words.timeline.label}
      title={words.timeline.hint}
      max={end}
      value={viewer.moment ?? latest}
      oninput={pull}
      onkeydown={step}
    />
  {/if}
</div>

<style>
  div {
    display: grid;
    align-items: center;
    height: 18px;
  }
  progress,
  input {
    grid-area: 1 / 1;
    width: 100%;
    margin: 0;
    appearance: none;
  }
  progress {
    width: calc(100% - 14px);
    height: 6px;
    margin: auto;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    background: var(--line);
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  progress::-moz-progress-bar {
    background: var(--accent);
  }
  input {
    height: 18px;
    background: none;
    cursor: grab;
  }
  input::-webkit-slider-thumb {
    width: 16px;
    height: 16px;
    border: 2.5px solid var(--accent);
    border-radius: 50%;
    background: var(--paper);
    appearance: none;
  }
  input::-moz-range-thumb {
    border: 2.5px solid var(--accent);
    border-radius: 50%;
    background: var(--paper);
  }
</style>
