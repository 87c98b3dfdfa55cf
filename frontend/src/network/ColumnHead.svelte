<!-- What a column is, with the few controls that are used all the time. -->
<script lang="ts">
  import { UNITS } from "../controls/ladders";
  import { lossOf } from "../state/catalog";
  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import { count } from "../text/format";
  import NumberBox from "../ui/NumberBox.svelte";
  import Popover from "../ui/Popover.svelte";
  import type { Column } from "./columns";
  import { useEditor } from "./editor.svelte";
  import Features from "./Features.svelte";
  import Handle from "./Handle.svelte";
  import LinearOptions from "./LinearOptions.svelte";

  let { column, label }: { column: Column; label: string } = $props();

  const editor = useEditor();
  const { playground } = editor;
  const words = text.network;
  const { head, kind, units } = $derived(column);
  const { spec } = $derived(playground);
  const loss = $derived(lossOf(playground.inspection.task, spec.train));
  const canEdit = $derived(playground.shows("layers"));
</script>

<div class="head" role="presentation" onpointerdown={(event) => head && editor.grab(event, head)}>
  {#if head}
    <Handle member={head} />
    {#if head.layer.type === "linear" && canEdit}
      <div class="units" data-no-drag>
        <NumberBox
          about={words.units}
          value={head.layer.units}
          min={1}
          whole
          ladder={UNITS}
          onchange={(units) => editor.change(head.place, { units })}
        />
      </div>
    {:else}
      <span class="figure">
        {head.isOff ? words.off : kind === "sum" ? "x + f(x)" : count(units)}
      </span>
    {/if}
  {:else if kind === "output"}
    <Popover>
      {#snippet opener(attributes)}
        <button class="name" title={words.output.hint} {...attributes}>{label}</button>
      {/snippet}
      <LinearOptions
        {column}
        options={spec.output}
        onchange={(changes) => playground.edit({ output: { ...spec.output, ...changes } })}
      />
    </Popover>
    <span {...hover.explain(words.losses[loss.name], loss)}>{words.losses[loss.name].label}</span>
  {:else if kind === "input"}
    {#if "features" in spec.data && playground.shows("features")}
      <Features />
    {:else}
      <b class="name" title={words.input.hint}>{label}</b>
    {/if}
    <span class="figure">{count(units)}</span>
  {/if}
</div>

<style>
  .head {
    display: grid;
    grid-template: 25px 25px / 100%;
    place-items: center;
    font-weight: 600;
  }
  .name {
    width: 100%;
    line-height: 25px;
    font-weight: 600;
  }
  span {
    color: var(--soft-ink);
    font-size: 10.5px;
    font-weight: 400;
    line-height: 1.1;
  }
  .units {
    --box-height: 24px;
    --stepper-width: min(24px, 22%);
    width: min(100% - 2px, 92px);
    color: var(--ink);
    font-weight: 400;
  }
</style>
