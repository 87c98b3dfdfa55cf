<!-- One unit as a small picture of what it does, which grows under the pointer. -->
<script lang="ts">
  import type { LayerScene } from "../api/types";
  import { css, signColour } from "../result/colours";
  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import Tile from "../ui/Tile.svelte";
  import { rangeOf } from "../ui/tiles";

  interface Props {
    layer: string;
    scene: LayerScene;
    index: number;
    /** How strongly the drawing on the pad stirs it, from -1 to 1. */
    level?: number;
  }
  let { layer, scene, index, level }: Props = $props();

  const words = text.inside;
  $effect(() => () => hover.describe === describe && hover.hide());

  function describe() {
    const { tiles, units, biases } = scene;
    const [low, high] = rangeOf(tiles, index);
    return {
      title: words.unit(layer, units[index]),
      lines: [
        words.tiles[tiles.kind],
        words.range(low, high),
        ...(biases ? [words.bias(biases[index])] : []),
      ],
      picture: { tiles, index },
    };
  }
</script>

<div
  class={{ unlit: level !== undefined && level <= 0 }}
  role="presentation"
  data-unit={scene.units[index]}
  data-level={level}
  style:box-shadow={level && level > 0
    ? `0 0 ${3 + 12 * level}px ${1 + 5 * level}px ${css(signColour(1))}`
    : null}
  {...hover.on(describe)}
>
  <Tile tiles={scene.tiles} {index} />
</div>

<style>
  div {
    width: var(--unit);
    height: var(--unit);
    overflow: hidden;
    border: 1px solid color-mix(in srgb, currentColor 60%, var(--paper));
    border-radius: 20%;
    background: var(--paper);
  }
  div:hover {
    outline: 2px solid;
  }
  .unlit :global(canvas) {
    opacity: 0.2;
  }
</style>
