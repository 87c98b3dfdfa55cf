<!-- The layers of the network or of one block, side by side, with the gaps that take a drop. -->
<script lang="ts">
  import type { Layer } from "../api/types";
  import { text } from "../text";
  import { useEditor } from "./editor.svelte";
  import Handle from "./Handle.svelte";
  import Lane from "./Lane.svelte";
  import LayerControls from "./LayerControls.svelte";
  import LayerList from "./LayerList.svelte";
  import { hueOf } from "./layer-types";
  import { nesting, widthAfter, type Place } from "./layers";
  import Unit from "./Unit.svelte";

  interface Props {
    layers: Layer[];
    block: Place;
    inputs: number;
    /** Inside a block that is switched off. */
    isSkipped?: boolean;
  }
  let { layers, block, inputs, isSkipped = false }: Props = $props();

  const editor = useEditor();
  const widthAt = (index: number) =>
    isSkipped ? inputs : widthAfter(layers.slice(0, index), inputs);

  function grab(event: PointerEvent, layer: Layer, from: Place) {
    const isOnControl = (event.target as Element).closest("[data-no-drag]");
    if (!isOnControl) editor.drag.grab(event, { layer, from });
  }

  /** Spreads a share `p` of the drawn units evenly. */
  const isDropped = (index: number, p: number) =>
    Math.round((index + 1) * p) > Math.round(index * p);
</script>

{#snippet gap(index: number)}
  <div class={["gap", { target: editor.isGap([...block, index]) }]}></div>
{/snippet}

{#each layers as layer, index (index)}
  {const place = $derived([...block, index])}
  {const key = $derived(place.join("."))}
  {const isOff = $derived(isSkipped || !layer.enabled)}
  {const label = $derived(text.network.layers[layer.type].label)}
  {const hue = $derived(hueOf(layer.type))}
  {@render gap(index)}
  <div
    class={[
      "member",
      {
        grows: !isOff && (layer.type === "linear" || layer.type === "residual"),
        lifted: editor.drag.cargo?.from?.join(".") === key,
      },
    ]}
  >
    {#if layer.type === "residual"}
      <div
        class="block"
        data-zone={key}
        data-member-of={block.join(".")}
        style:--depth={nesting([layer])}
      >
        <div class={["frame", { off: isOff }]} role="presentation" style:--hue={hue}>
          <div
            class="title"
            role="presentation"
            onpointerdown={(event) => grab(event, layer, place)}
          >
            <Handle {layer} {place} />
            <span class="skip"></span>
          </div>
        </div>
        <LayerList layers={layer.layers} block={place} inputs={widthAt(index)} isSkipped={isOff} />
        <Lane {key} {label} {hue} {isOff} inputs={widthAt(index + 1)} outputs={widthAt(index + 1)}>
          {#snippet head()}<span class="add">{text.network.add}</span>{/snippet}
          {#snippet unit()}<Unit type="residual" />{/snippet}
        </Lane>
      </div>
    {:else}
      <Lane
        {key}
        {label}
        {hue}
        {isOff}
        memberOf={block.join(".")}
        hasTiles={layer.type !== "dropout"}
        inputs={widthAt(index)}
        outputs={widthAt(index + 1)}
        isDense={layer.type === "linear" && !isOff}
        onpointerdown={(event) => grab(event, layer, place)}
      >
        {#snippet head()}<Handle {layer} {place} />{/snippet}
        {#snippet unit(index)}
          <Unit
            type={layer.type}
            isDropped={layer.type === "dropout" && isDropped(index, layer.p)}
          />
        {/snippet}
        {#snippet controls()}
          <LayerControls {layer} onchange={(changes) => editor.change(place, changes)} />
        {/snippet}
      </Lane>
    {/if}
  </div>
{:else}
  <Lane
    key="empty"
    label={text.network.dropHere}
    hue="var(--soft-ink)"
    {inputs}
    outputs={inputs}
    isEmpty
  >
    {#snippet head()}<span class="invitation">{text.network.dropHere}</span>{/snippet}
    {#snippet unit()}{/snippet}
  </Lane>
{/each}
{@render gap(layers.length)}

<style>
  .member,
  .block {
    display: flex;
  }
  .grows,
  .block {
    flex: 1 0 auto;
  }
  .lifted {
    opacity: 0.35;
  }
  .gap {
    position: relative;
  }
  .target::after {
    content: "";
    position: absolute;
    inset: 0 auto 0 calc(var(--gap) / 2 - 2px);
    z-index: 4;
    width: 4px;
    border-radius: 2px;
    background: var(--accent);
    box-shadow: 0 0 0 3px var(--accent-wash);
    pointer-events: none;
  }
  .block {
    position: relative;
  }
  /* It rises above the lanes, so that those inside stay level with those outside. */
  .frame {
    position: absolute;
    inset: calc(var(--depth) * var(--storey) * -1) -2px -4px calc(var(--gap) / 2);
    border: 1.5px solid color-mix(in srgb, var(--hue) 55%, var(--paper));
    border-radius: 14px;
  }
  .frame.off {
    border-style: dashed;
  }
  .title {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 0 12px;
    color: var(--hue);
    font-size: 12px;
    font-weight: 600;
    cursor: grab;
    touch-action: none;
  }
  /* The skip connection: over the block's layers and down into the sum. */
  .skip {
    position: relative;
    flex: 1;
    align-self: end;
    height: 12px;
    margin-right: calc(var(--lane) / 2 - 12px);
    border: solid;
    border-width: 1.5px 1.5px 0 0;
    border-top-right-radius: 8px;
  }
  .skip::after {
    content: "";
    position: absolute;
    top: 100%;
    right: -4.5px;
    border: solid transparent;
    border-width: 5px 4px 0;
    border-top-color: currentColor;
  }
  .add,
  .invitation {
    padding: 6px 6px 0;
  }
  .invitation {
    font-weight: 500;
  }
</style>
