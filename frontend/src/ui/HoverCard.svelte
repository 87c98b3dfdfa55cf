<script lang="ts">
  import { hover } from "../state/hover.svelte";
  import Tile from "./Tile.svelte";

  const OFFSET = 22;

  const detail = $derived(hover.describe?.());
  let width = $state(0);
  let height = $state(0);
  const left = $derived(
    hover.at.x + OFFSET + width > innerWidth ? hover.at.x - OFFSET - width : hover.at.x + OFFSET,
  );
  const top = $derived(Math.max(8, Math.min(hover.at.y - height / 2, innerHeight - height - 8)));
</script>

{#if detail}
  <div
    class="card figure"
    role="tooltip"
    bind:offsetWidth={width}
    bind:offsetHeight={height}
    style:left="{left}px"
    style:top="{top}px"
  >
    <b>{detail.title}</b>
    {#if detail.picture}<div class="picture"><Tile {...detail.picture} isLarge /></div>{/if}
    {#each detail.lines as line, index (index)}<span>{line}</span>{/each}
  </div>
{/if}

<style>
  .card {
    position: fixed;
    z-index: 25;
    display: grid;
    gap: 2px;
    width: max-content;
    max-width: 232px;
    padding: 8px 12px 10px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--paper);
    box-shadow: var(--shadow);
    pointer-events: none;
  }
  .picture {
    width: 206px;
    height: 206px;
    margin: 4px 0;
    overflow: hidden;
    border-radius: 8px;
    outline: 1px solid var(--line);
  }
  b {
    font-weight: 600;
  }
  span {
    color: var(--soft-ink);
    font-size: 12px;
  }
</style>
