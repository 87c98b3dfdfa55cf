<!-- What a unit does, large: a picture, or its mean output for each class as named bars. -->
<script lang="ts">
  import type { Tiles } from "../api/types";
  import { css } from "../result/colours";
  import { usePlayground } from "../state/playground.svelte";
  import { figure } from "../text/format";
  import Tile from "../ui/Tile.svelte";
  import { cellsOf } from "../ui/tiles";
  import { barsOf } from "./unit-facts";

  let { tiles, index }: { tiles: Tiles; index: number } = $props();

  const MOST_BARS = 10;

  const playground = usePlayground();
  const bars = $derived.by(() => {
    const cells = cellsOf(tiles, index);
    const all = barsOf(playground.inspection, cells.length).map((bar, at) => ({
      ...bar,
      share: cells[at] / 127,
    }));
    return all.length > MOST_BARS ? all.sort((a, b) => b.share - a.share).slice(0, MOST_BARS) : all;
  });
</script>

{#if tiles.kind === "profile"}
  {const zero = $derived(bars.some(({ share }) => share < 0) ? 50 : 0)}
  <div class="bars caption figure">
    {#each bars as { name, colour, share }, at (at)}
      <span title={name}>{name}</span>
      <i
        style:background={css(colour)}
        style:margin-left="{zero * (1 + Math.min(0, share))}%"
        style:width="{(100 - zero) * Math.abs(share)}%"
      ></i>
      <span>{figure(share * tiles.scales[index])}</span>
    {/each}
  </div>
{:else}
  <div class="square"><Tile {tiles} {index} isLarge /></div>
{/if}

<style>
  .square {
    aspect-ratio: 1;
    overflow: hidden;
    border-radius: 8px;
    outline: 1px solid var(--line);
  }
  .bars {
    display: grid;
    grid-template-columns: fit-content(45%) 1fr auto;
    align-items: center;
    gap: 0 6px;
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  i {
    min-width: 1px;
    height: 9px;
    border-radius: 2px;
  }
</style>
