<script lang="ts">
  import { api, explain } from "../api/client";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Chart from "./Chart.svelte";
  import { Lens } from "./lens.svelte";

  const playground = usePlayground();
  const { player } = playground;
  const words = text.result;
  const lens = new Lens();

  $effect(() => {
    void player.live;
    lens.zoom = null;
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
  <Chart measure="loss" {lens} />
  {#if playground.inspection.task !== "regression"}<Chart measure="accuracy" {lens} />{/if}
  <div class="tools caption">
    <button
      title={words.log.hint}
      aria-pressed={lens.isLogarithmic}
      onclick={() => (lens.isLogarithmic = !lens.isLogarithmic)}
    >
      {words.log.label}
    </button>
    <label title={words.smoothing.hint}>
      {words.smoothing.label}<input type="range" max="1" step="0.05" bind:value={lens.smoothing} />
    </label>
    {#if lens.zoom}
      <button onclick={() => (lens.zoom = null)}>{words.zoomOut}</button>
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
