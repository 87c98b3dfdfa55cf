<!-- One weight's chain rule, and what a step of the optimizer does to it. -->
<script lang="ts">
  import type { Backprop, Term } from "../api/types";
  import { catalog } from "../state/catalog";
  import { text } from "../text";
  import { chainRuleLine, result, updateLines } from "./arithmetic";

  let { answer, term }: { answer: Backprop; term: Term } = $props();

  const words = text.example;
  const { step, unit, loss, output } = $derived(answer);
</script>

<div data-testid="chain-rule">
  <p class="caption">{term.source === null ? words.biasRule : words.chainRule}</p>
  <code>{chainRuleLine(term, unit!.gradient)}</code>
  {#if step && term.update}
    <p class="caption">{words.oneStepOf(catalog.optimizers[step.optimizer].label)}</p>
    {#each updateLines(term, step) as line (line)}<code>{line}</code>{/each}
    <p class="caption">{words.withAllMoved}</p>
    {const shown = $derived(output.length === 1 ? 0 : answer.labels!.indexOf(answer.target!))}
    <code>z: {result(output[shown])} → {result(step.output[shown])}</code>
    <code>loss: {result(loss)} → {result(step.loss)}</code>
  {/if}
</div>

<style>
  div {
    padding: 4px 8px 6px;
    border-radius: 0 0 7px 7px;
    background: var(--accent-wash);
    text-align: start;
  }
  code {
    display: block;
    padding-left: 2ch;
    font: 11px/1.45 var(--mono);
    text-indent: -2ch;
  }
  p {
    margin-top: 3px;
  }
</style>
