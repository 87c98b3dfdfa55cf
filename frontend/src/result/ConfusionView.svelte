<script lang="ts">
  import type { Confusion } from "../api/types";
  import { text } from "../text";

  let {
    confusion,
    onopen,
  }: { confusion: Confusion; onopen: (actual: number, predicted: number) => void } = $props();

  const words = text.result;
  const { labels, counts } = $derived(confusion);
  const isWordy = $derived(labels.some((label) => String(label).length > 2));
  /** Mistakes are shaded against the worst of them, or the diagonal would drown them all. */
  const most = $derived({
    right: Math.max(1, ...counts.map((row, actual) => row[actual])),
    wrong: Math.max(5, ...counts.flatMap((row, actual) => row.toSpliced(actual, 1))),
  });
</script>

<div
  class={["matrix figure", { slanted: isWordy && labels.length > 3 }]}
  style:--classes={labels.length}
>
  <span></span>
  {#each labels as label (label)}<span class="caption column" title={String(label)}>
      {label}
    </span>{/each}
  {#each counts as row, actual (actual)}
    <span class="caption row" title={String(labels[actual])}>{labels[actual]}</span>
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
    grid-template: auto repeat(var(--classes), minmax(0, 1fr)) / fit-content(68px) repeat(
        var(--classes),
        minmax(0, 1fr)
      );
    gap: 1px;
    width: min(100cqw, 100cqh + 60px);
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
  .column {
    text-align: center;
  }
  .slanted .column {
    max-height: 44px;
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
