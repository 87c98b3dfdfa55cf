<!-- How the prediction follows one column: a curve, or a bar for each level of a category. -->
<script lang="ts">
  import type { ColumnEffect } from "../api/types";
  import { text } from "../text";
  import { amount, percent } from "../text/format";
  import { curve, placeIn, rangeOf, type Range } from "./effects";

  let { name, effect, range }: { name: string; effect: ColumnEffect; range: Range } = $props();

  const words = text.result.effect;
  const { places, answers, label } = $derived(effect);
  const values = $derived(
    effect.values.map((value) =>
      typeof value === "number" ? amount(value) : (value ?? text.predict.understood.blank),
    ),
  );
  const written = (answer: number) => (label === null ? amount(answer, 3) : percent(answer));
  const about = $derived(
    [
      label === null ? words.ofValue(name) : words.ofClass(name, String(label)),
      ...values.map((value, at) => `${value}: ${written(answers[at])}`),
    ].join("\n"),
  );
</script>

<div class="effect caption" role="img" aria-label={about} title={about}>
  {#if places}
    {const [low, high] = $derived(rangeOf(answers))}
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">
      <polyline points={curve(places, answers, range)} vector-effect="non-scaling-stroke" />
    </svg>
    <div class="answers"><span>{written(high)}</span><span>{written(low)}</span></div>
    <div class="ends"><span>{values[0]}</span><span>{values.at(-1)}</span></div>
    <span></span>
  {:else}
    {#each values as value, at (at)}
      <span class="level" style:--share="{2 + 0.98 * placeIn(range, answers[at])}%">{value}</span>
      <span>{written(answers[at])}</span>
    {/each}
  {/if}
  {#if label !== null}<span class="class">{text.result.effect.chance(String(label))}</span>{/if}
</div>

<style>
  .effect {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 56px;
    gap: 1px 4px;
    font-size: 10.5px;
    text-align: end;
  }
  svg {
    width: 100%;
    height: 40px;
    overflow: visible;
    border-radius: 3px;
    background: var(--ground);
  }
  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
    stroke-linejoin: round;
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .answers,
  .ends {
    display: flex;
    justify-content: space-between;
    column-gap: 6px;
  }
  .answers {
    flex-direction: column;
    justify-content: center;
  }
  .level {
    padding: 0 4px;
    border-radius: 3px;
    background: linear-gradient(
      to right,
      color-mix(in srgb, var(--accent) 30%, var(--paper)) var(--share),
      var(--ground) 0
    );
    color: var(--ink);
    text-align: start;
  }
  .class {
    grid-column: 1 / -1;
  }
</style>
