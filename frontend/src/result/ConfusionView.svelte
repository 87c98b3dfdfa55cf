<script lang="ts">
  import type { Confusion } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { css, outputColour } from "./colours";

  let {
    confusion,
    onopen,
  }: { confusion: Confusion; onopen: (actual: number, predicted: number) => void } = $props();

  const playground = usePlayground();
  const words = text.result;
  const { labels, counts } = $derived(confusion);
  const isWordy = $derived(labels.some((label) => String(label).length > 2));
  /** On the plane, a class is known by its colour. */
  const hasColours = $derived("features" in playground.inspection.spec.data);
  /** Mistakes are shaded against the worst of them, or the diagonal would drown them all. */
  const most = $derived({
    right: Math.max(1, ...counts.map((row, actual) => row[actual])),
    wrong: Math.max(5, ...counts.flatMap((row, actual) => row.toSpliced(actual, 1))),
  });
</script>

{#snippet name(index: number, side: "row" | "column")}
  <span class="caption {side}" title={String(labels[index])}>
    {#if hasColours}<i style:background={css(outputColour({ labels }, index))}></i>{/if}{labels[
      index
    ]}
  </span>
{/snippet}

<div
  class={["matrix figure", { slanted: isWordy && labels.length > 3 }]}
  style:--classes={labels.length}
>
  <span></span>
  {#each labels as label, index (label)}{@render name(index, "column")}{/each}
  {#each counts as row, actual (actual)}
    {@render name(actual, "row")}
    {#each row as count, predicted (predicted)}
      {const kind = $derived(actual === predicted ? "right" : "wrong")}
      {const about = $derived(words.cell(count, String(labels[actual]), String(labels[predicted])))}
      <button
        class={kind}
        aria-label={about}
        title={about}
        disabled={count === 0}
        style:--share={count / most[kind]}
        onclick={() => onopen(actual, predicted)}
      >
        {count || ""}
      </button>
    {/each}
  {/each}
</div>

<style>
  .matrix {
    display: grid;
    grid-template: auto repeat(var(--classes), minmax(0, 1fr)) / fit-content(26cqw) repeat(
        var(--classes),
        minmax(0, 1fr)
      );
    gap: 1px;
    width: min(100cqw, 170cqh);
    height: 100cqh;
    margin: auto;
    font-size: clamp(7px, 40cqmin / var(--classes), 16px);
  }
  span {
    overflow: hidden;
    font-size: min(11px, 1em);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  i {
    display: inline-block;
    width: 0.75em;
    height: 0.75em;
    margin-right: 0.3em;
    border-radius: 50%;
  }
  .column {
    text-align: center;
  }
  .slanted .column {
    max-height: 24cqh;
    margin: auto auto 2px;
    writing-mode: vertical-rl;
    rotate: 180deg;
  }
  .row {
    align-self: center;
    padding-right: 4px;
    text-align: end;
  }
  button {
    overflow: hidden;
    border-radius: 4px;
    background: color-mix(in srgb, var(--tint) calc(var(--share) * 32% + 6%), var(--paper));
  }
  .right {
    --tint: var(--accent);
    font-weight: 600;
  }
  .wrong {
    --tint: var(--bad);
  }
  button:disabled {
    background: var(--ground);
    opacity: 0.6;
  }
  button:hover:not(:disabled) {
    box-shadow: inset 0 0 0 2px var(--tint);
  }
</style>
