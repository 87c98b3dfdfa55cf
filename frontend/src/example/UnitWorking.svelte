<!-- What one example makes of a unit past its sum, and the gradient's way back to that sum. -->
<script lang="ts">
  import type { Backprop, LayerScene, LayerType } from "../api/types";
  import { keyOfPath } from "../network/layers";
  import { text } from "../text";
  import { backwardLine, exact, firstGradientLine, forwardLine, gatheredLine } from "./arithmetic";

  interface Props {
    answer: Backprop;
    keys: string[];
    unit: number;
    /** The Linear that its column feeds, if that is drawn. */
    next?: LayerScene;
  }
  let { answer, keys, unit, next }: Props = $props();

  const words = text.example;

  const passes = $derived(
    answer.layers.filter(({ place, type }) => keys.includes(place) && type !== "dropout"),
  );
  const labelOf = (type: string) =>
    (type === "input" ? text.network.input : text.network.layers[type as LayerType]).label;
  const fed = $derived.by(() => {
    const source = next?.sources?.indexOf(unit) ?? -1;
    const pass = next && answer.layers.find(({ place }) => place === keyOfPath(next.path));
    if (!pass || source < 0) return undefined;
    return next!.units.map((to, at) => ({
      weight: next!.weights![at][source],
      gradient: pass.gradient[to],
    }));
  });
</script>

<dl>
  {#each passes.filter(({ type }) => type !== "linear") as pass (pass.place)}
    <dt>{labelOf(pass.type)}</dt>
    <dd>{forwardLine(pass, unit, labelOf(pass.type))}</dd>
  {/each}
  {#if passes.length && fed}
    <dt class="back">{words.fromTheNext}</dt>
    <dd>{gatheredLine(fed, passes.at(-1)!.gradient[unit])}</dd>
  {:else if passes.length}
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
