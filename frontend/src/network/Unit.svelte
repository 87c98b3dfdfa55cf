<!-- One unit of a layer, drawn by what the layer does to it. -->
<script lang="ts">
  import type { LayerType } from "../api/types";
  import Icon from "../ui/Icon.svelte";
  import CurveIcon from "./CurveIcon.svelte";
  import { isActivation } from "./layer-types";

  let { type, isDropped = false }: { type: LayerType; isDropped?: boolean } = $props();
</script>

{#if isActivation(type)}
  <div class="gate"><CurveIcon name={type} /></div>
{:else if type === "periodic"}
  <div class="gate"><Icon name="wave" /></div>
{:else if type === "dropout"}
  <div class={isDropped ? "dropped" : "kept"}></div>
{:else if type === "residual"}
  <div class="sum"><Icon name="plus" /></div>
{:else}
  <div class={type === "linear" ? "neuron" : "norm"}></div>
{/if}

<style>
  div {
    display: grid;
    grid-template: 100% / 100%;
    place-items: center;
    width: var(--unit);
    height: var(--unit);
    border: 1.5px solid;
    border-radius: 50%;
    background: var(--paper);
  }
  .neuron {
    border-width: 2px;
    background: color-mix(in srgb, currentColor 16%, var(--paper));
  }
  .gate {
    border: 1px solid color-mix(in srgb, currentColor 45%, var(--paper));
    border-radius: 25%;
  }
  .kept {
    scale: 0.4;
    background: currentColor;
  }
  .dropped {
    scale: 0.8;
    border-style: dashed;
  }
  .norm {
    border-radius: 15%;
    scale: 0.62;
    rotate: 45deg;
  }
</style>
