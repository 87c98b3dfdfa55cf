<!-- The weights that lead to a unit. While an example is followed, they are the terms of its sum. -->
<script lang="ts">
  import type { LayerScene } from "../api/types";
  import WeightBox from "../by-hand/WeightBox.svelte";
  import { exact, result } from "../example/arithmetic";
  import WeightWorking from "../example/WeightWorking.svelte";
  import { text } from "../text";
  import { useEditor } from "./editor.svelte";
  import { unitName } from "./unit-facts";

  interface Props {
    key: string;
    /** Of the column that the weights come from. */
    sourceKey: string;
    scene?: LayerScene;
  }
  let { key, sourceKey, scene }: Props = $props();

  const editor = useEditor();
  const { playground } = editor;
  const { handEdits, walkthrough: walk } = playground;
  const words = text.example;

  const opened = $derived(editor.opened!);
  $effect(() => {
    walk.unit = { layer: key, index: opened.unit, source: opened.source ?? undefined };
    return () => (walk.unit = null);
  });

  const sum = $derived(
    walk.answer?.unit?.layer === key && walk.answer.unit.index === opened.unit
      ? walk.answer.unit
      : null,
  );
  const rows = $derived.by(() => {
    if (sum)
      return [...sum.terms, ...(sum.bias ? [sum.bias] : [])].map((term) => ({ ...term, term }));
    const index = scene?.units.indexOf(opened.unit) ?? -1;
    if (!scene?.weights || index < 0) return [];
    const weights = scene.sources!.map((source, at) => ({
      source,
      weight: scene.weights![index][at],
    }));
    const biases = scene.biases ? [{ source: null, weight: scene.biases[index] }] : [];
    return [...weights, ...biases].map((row) => ({ ...row, term: undefined }));
  });
  /** A power of two, which a weight that is dragged to the end does not push on. */
  let reach = $state(0);
  $effect.pre(() => {
    const largest = Math.max(...rows.map(({ weight }) => Math.abs(weight)));
    if (largest > reach || !reach) reach = 2 ** Math.ceil(Math.log2(Math.max(0.25, 3 * largest)));
  });

  const choose = (source: number | null) => (editor.opened = { ...opened, source });
</script>

<div class={["rows figure", { sum }]} role="table" aria-label={text.health.columns.weights.label}>
  {#if sum}
    <div class="row caption" role="row">
      {#each words.columns as title (title)}<span role="columnheader">{title}</span>{/each}
    </div>
  {/if}
  {#each rows as { source, weight, term } (source)}
    {const isChosen = $derived(source === opened.source)}
    {const name = $derived(
      source === null
        ? text.network.bias.label
        : unitName(sourceKey, source, playground.inspection),
    )}
    <div
      class={["row", { chosen: isChosen }]}
      role="row"
      {@attach (row) => void (isChosen && row.scrollIntoView({ block: "nearest" }))}
    >
      <span role="rowheader">
        <button title={name} aria-pressed={isChosen} onclick={() => choose(source)}>{name}</button>
      </span>
      {#if term}<span role="cell">{exact(term.input)}</span>{/if}
      <span class="weight" role="cell">
        <WeightBox
          place={handEdits.placeOf(key, opened.unit, source)}
          value={weight}
          reach={term ? undefined : reach}
          onfocus={term ? undefined : () => choose(source)}
        />
      </span>
      {#if term}<span role="cell">{exact(term.product)}</span>{/if}
    </div>
    {#if isChosen && term}
      <div role="row"><div role="cell"><WeightWorking answer={walk.answer!} {term} /></div></div>
    {/if}
  {/each}
  {#if sum?.rest}
    <div class="row" role="row">
      <span class="wide" role="rowheader">{words.rest(sum.rest.count)}</span><span role="cell">
        {exact(sum.rest.sum)}
      </span>
    </div>
  {/if}
  {#if sum}
    <div class="row total" role="row">
      <span class="wide" role="rowheader">{words.sum}</span><span role="cell" data-testid="sum">
        {result(
          sum.sum,
          rows.map(({ term }) => term!.product),
        )}
      </span>
    </div>
  {/if}
</div>

<style>
  .rows {
    display: grid;
    gap: 1px;
    font-size: 11px;
  }
  .row {
    display: grid;
    grid-template-columns: 64px minmax(0, 1fr);
    align-items: center;
    gap: 4px;
    padding-inline: 3px;
    border-radius: 5px;
    text-align: end;
  }
  .sum .row {
    grid-template-columns: minmax(0, 1fr) 76px 84px 80px;
  }
  .weight {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 84px;
    align-items: center;
    gap: 4px;
  }
  .sum .weight {
    display: block;
  }
  button {
    display: block;
    width: 100%;
    overflow: hidden;
    line-height: 22px;
    text-align: start;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .sum button {
    color: var(--accent);
  }
  .chosen {
    background: var(--accent-wash);
  }
  .wide {
    grid-column: span 3;
  }
  .total {
    padding-top: 2px;
    border-top: 1px solid var(--wire);
    border-radius: 0;
    font-weight: 600;
  }
</style>
