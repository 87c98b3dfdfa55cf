<!-- What a unit does, in small: a picture, or the colour of the class that stirs it most. -->
<script lang="ts">
  import type { Tiles } from "../api/types";
  import { css } from "../result/colours";
  import { usePlayground } from "../state/playground.svelte";
  import Tile from "../ui/Tile.svelte";
  import { barsOf, favouriteOf } from "./unit-facts";

  let { tiles, index }: { tiles: Tiles; index: number } = $props();

  const playground = usePlayground();
</script>

{#if tiles.kind === "profile"}
  {const { at, lead } = $derived(favouriteOf(tiles, index))}
  <span
    style:background={css(barsOf(playground.inspection, tiles.columns)[at].colour)}
    style:opacity={lead}
  ></span>
{:else}
  <Tile {tiles} {index} />
{/if}

<style>
  span {
    display: block;
    height: 100%;
  }
</style>
