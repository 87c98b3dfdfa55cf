<script lang="ts">
  import type { LayerType } from "../api/types";
  import { catalog } from "../state/catalog";
  import { outline } from "./curves";

  let { name }: { name: LayerType } = $props();
  const { path, zero } = $derived(outline(catalog.layers[name].curve!));
</script>

<svg viewBox="-0.25 -0.35 1.5 1.7" aria-hidden="true">
  <path class="axis" d="M0 {zero}H1" />
  <path d={path} />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    height: 100%;
    fill: none;
    stroke: currentColor;
    stroke-width: 0.11;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .axis {
    stroke-width: 0.05;
    opacity: 0.35;
  }
</style>
