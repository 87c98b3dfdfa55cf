<!-- The network from input to output: the picture and the editor at once. -->
<script lang="ts">
  import { lossOf } from "../state/catalog";
  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import Icon from "../ui/Icon.svelte";
  import { useEditor } from "./editor.svelte";
  import InputLane from "./InputLane.svelte";
  import Lane from "./Lane.svelte";
  import LayerList from "./LayerList.svelte";
  import { isActivation, layerTypes, mostSettings } from "./layer-types";
  import { nesting, widthAfter } from "./layers";
  import LinearOptions from "./LinearOptions.svelte";
  import Unit from "./Unit.svelte";

  const { playground, drag } = useEditor();
  const words = text.network;

  const spec = $derived(playground.spec);
  const { problem, task, layers: shapes } = $derived(playground.inspection);
  const loss = $derived(lossOf(task, spec.train));
  // An activation's controls are a row for each of its settings, and the choice of curves in threes.
  const curveRows = Math.ceil(layerTypes().filter(isActivation).length / 3);

  let stage: HTMLElement;
  // A preset or another data set brings another network, which is read from its input on.
  const data = $derived(spec.data);
  $effect(() => void (data && stage.scrollTo(0, 0)));

  function scrollSideways(event: WheelEvent) {
    const before = stage.scrollLeft;
    if (!event.ctrlKey) stage.scrollLeft += event.deltaY;
    if (stage.scrollLeft !== before) event.preventDefault();
  }
</script>

<div
  class="stage"
  style:--controls="{4 + 24 * curveRows + 30 * mostSettings(spec.layers)}px"
  data-zone=""
  bind:this={stage}
  onwheel={scrollSideways}
>
  <div
    class="lanes"
    data-picture
    style:--wire-events={drag.cargo && "none"}
    style:--nesting={nesting(spec.layers)}
  >
    <InputLane />

    <LayerList layers={spec.layers} block={[]} inputs={problem.inputs} />

    <Lane
      key="output"
      label={words.output.label}
      hue="var(--linear)"
      inputs={widthAfter(spec.layers, problem.inputs)}
      outputs={shapes.at(-1)!.outputs}
      names={shapes.at(-1)!.outputs > 1 ? (problem.labels ?? []) : []}
      isDense
    >
      {#snippet head()}
        <span class="name" title={words.output.hint}>{words.output.label}</span>
        <span class="locked caption" title={words.output.hint}>
          <Icon name="lock" size={13} />{words.layers.linear.label}
        </span>
      {/snippet}
      {#snippet unit()}<Unit type="linear" />{/snippet}
      {#snippet controls()}
        <span class="loss caption" {...hover.explain(words.losses[loss.name], loss)}>
          {words.losses[loss.name].label}
        </span>
        {#if playground.shows("layers")}<LinearOptions
            options={spec.output}
            onchange={(changes) => playground.edit({ output: { ...spec.output, ...changes } })}
          />{/if}
      {/snippet}
    </Lane>
  </div>
</div>

<style>
  .stage {
    --lane: 78px;
    --gap: 7px;
    --head: 64px;
    --facts: 38px;
    --foot: calc(var(--controls) + var(--facts));
    --storey: 30px;
    display: grid;
    flex: 1 1 0;
    min-height: 310px;
    margin: 0 -14px;
    overflow: auto hidden;
    user-select: none;
    /* A shadow at each edge that has more behind it: the paper scrolls over it at the ends. */
    background:
      linear-gradient(var(--paper) 0 0) left / 14px 100% no-repeat local,
      linear-gradient(var(--paper) 0 0) right / 14px 100% no-repeat local,
      linear-gradient(to right, #8888a040, transparent) left / 12px 100% no-repeat,
      linear-gradient(to left, #8888a040, transparent) right / 12px 100% no-repeat;
  }
  .lanes {
    display: flex;
    padding: calc(2px + var(--nesting) * var(--storey)) 14px 6px;
  }
  .name {
    padding: 6px 0 4px;
  }
  .locked {
    display: flex;
    align-items: center;
    gap: 2px;
  }
  .loss {
    display: grid;
    align-content: center;
    width: 100%;
    height: 28px;
    line-height: 1.15;
  }
</style>
