<script lang="ts">
  import type { Tiles } from "../api/types";
  import { paintTile } from "./tiles";

  let {
    tiles,
    index,
    isLarge = false,
  }: { tiles: Tiles; index: number; isLarge?: boolean } = $props();
</script>

<canvas
  class={{
    blocky: tiles.kind === "matrix" || (tiles.kind !== "plane" && tiles.rows > 1 && isLarge),
  }}
  {@attach (canvas) => paintTile(canvas, tiles, index, isLarge ? 400 : 64)}
></canvas>

<style>
  canvas {
    display: block;
    width: 100%;
    height: 100%;
  }
  .blocky {
    image-rendering: pixelated;
  }
</style>
