<script lang="ts">
  import type { LayerType } from "../api/types";
  import { catalog } from "../state/catalog";
  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Icon from "../ui/Icon.svelte";
  import { useEditor } from "./editor.svelte";
  import { hueOf, layerTypes, notationOf } from "./layer-types";

  const USUAL: LayerType[] = ["linear", "relu", "batchnorm", "dropout"];
  const rarer = layerTypes().filter(
    (type) => catalog.layers[type].in_palette && !USUAL.includes(type),
  );

  let showsAll = $state(false);

  const editor = useEditor();
  const { drag } = editor;
  const words = text.network;
</script>

<div class="palette" role="group" aria-label={words.palette} data-bin>
  {#each showsAll ? [...USUAL, ...rarer] : USUAL as type (type)}
    <button
      class="chip"
      style:--hue={hueOf(type)}
      {...hover.explain(
        { ...words.layers[type], hint: `${words.layers[type].hint}\n${words.paletteHint}` },
        notationOf(type),
      )}
      onclick={() => editor.append(type)}
      onpointerdown={(event) => drag.grab(event, { layer: editor.fresh(type) })}
    >
      <Icon name="grip" size={14} />{words.layers[type].label}
    </button>
  {/each}
  <Button
    about={showsAll ? words.fewerLayers : words.moreLayers}
    icon={showsAll ? "left" : "plus"}
    bare={showsAll}
    small
    onclick={() => (showsAll = !showsAll)}
  />
  {#if drag.cargo?.from}
    <div class={["bin", { armed: drag.target === "bin" }]}>
      <Icon name="trash" />{words.dropToRemove}
    </div>
  {/if}
</div>

{#if drag.cargo}
  {const { type } = $derived(drag.cargo.layer)}
  <div
    class="chip carried"
    style:--hue={hueOf(type)}
    style:left="{drag.pointer.x}px"
    style:top="{drag.pointer.y}px"
  >
    <Icon name="grip" size={14} />{words.layers[type].label}
  </div>
{/if}

<style>
  .palette {
    position: relative;
    display: flex;
    flex: 1 1 auto;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px;
    user-select: none;
  }
  .chip {
    display: flex;
    align-items: center;
    gap: 2px;
    height: 28px;
    padding: 0 8px 0 2px;
    border: 1px solid color-mix(in srgb, var(--hue) 30%, var(--paper));
    border-radius: 9px;
    background: color-mix(in srgb, var(--hue) 6%, var(--paper));
    color: var(--hue);
    font-size: 0.9em;
    font-weight: 600;
    cursor: grab;
    touch-action: none;
  }
  @container (max-width: 430px) {
    .chip {
      padding: 0 5px;
      font-size: 11px;
    }
    .chip :global(svg) {
      display: none;
    }
  }
  .chip:hover {
    border-color: var(--hue);
  }
  .carried {
    position: fixed;
    z-index: 20;
    translate: -50% -80%;
    rotate: -3deg;
    border-color: var(--hue);
    box-shadow: var(--shadow);
    pointer-events: none;
  }
  .bin {
    position: absolute;
    inset: -2px;
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    border: 1.5px dashed;
    border-radius: 10px;
    background: var(--paper);
    color: var(--soft-ink);
  }
  .armed {
    background: var(--bad-wash);
    color: var(--bad);
  }
</style>
