<!-- What one example makes of a unit past its sum, and the gradient's way back to that sum. -->
<script lang="ts">
  import type { Backprop, LayerType } from "../api/types";
  import { text } from "../text";
  import { backwardLine, exact, firstGradientLine, forwardLine } from "./arithmetic";

  let { answer, keys, unit }: { answer: Backprop; keys: string[]; unit: number } = $props();

  const words = text.example;

  const passes = $derived(
    answer.layers.filter(({ place, type }) => keys.includes(place) && type !== "dropout"),
  );
  const labelOf = (type: string) =>
    (type === "input" ? text.network.input : text.network.layers[type as LayerType]).label;
</script>

<dl>
  {#each passes.filter(({ type }) => type !== "linear") as pass (pass.place)}
    <dt>{labelOf(pass.type)}</dt>
    <dd>{forwardLine(pass, unit, labelOf(pass.type))}</dd>
  {/each}
  {#if passes.length}
    <dt class="back">{words.gradientIn}</dt>
    <dd>
      {keys[0] === "output"
        ? firstGradientLine(answer, unit)
        : exact(passes.at(-1)!.gradient[unit])}
    </dd>
  {/if}
  {#each passes.slice(1).reverse() as pass (pass.place)}
    <dt class="back">{words.backThrough(labelOf(pass.type))}</dt>
    <dd>{backwardLine(pass, unit)}</dd>
  {/each}
</dl>

<style>
  dl,
  dd {
    margin: 0;
  }
  dt {
    color: var(--soft-ink);
    font-size: 11px;
  }
  .back {
    color: var(--dropout);
  }
  dd {
    margin-bottom: 3px;
    font: 11.5px/1.4 var(--mono);
  }
</style>
