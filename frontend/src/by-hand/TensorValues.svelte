<!-- The numbers of one tensor, 32 rows and columns at a time, each to be typed over. -->
<script lang="ts">
  import { api } from "../api/client";
  import { css, signColour } from "../result/colours";
  import { Follower } from "../state/follower.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Failure from "../ui/Failure.svelte";
  import Field from "../ui/Field.svelte";
  import NumberBox from "../ui/NumberBox.svelte";
  import WeightBox from "./WeightBox.svelte";

  let { tensor, shape }: { tensor: string; shape: number[] } = $props();

  const WINDOW = 32;

  const playground = usePlayground();
  const { player } = playground;
  const words = text.byHand;

  const from = $state([0, 0]);
  const follower = new Follower(player, {
    question: () => ({ epoch: player.viewer.epochAsked, tensor, row: from[0], column: from[1] }),
    isSettled: ({ epoch }) => epoch !== null,
    async *answers(live, question) {
      yield { ...(await api.weights(live.run.id, question)), seconds: 0 };
    },
  });

  /** A line for each index but the last, so a bias is one line. */
  function linesOf(
    values: unknown[],
    index: number[],
    starts: number[],
  ): { index: number[]; values: number[] }[] {
    if (!Array.isArray(values[0])) return [{ index, values: values as number[] }];
    return values.flatMap((inner, at) =>
      linesOf(inner as unknown[], [...index, (starts[index.length] ?? 0) + at], starts),
    );
  }
</script>

<div class="windows">
  {#each shape.slice(0, 2) as length, axis (axis)}
    {#if length > WINDOW}
      {const about = $derived(axis === 0 && shape.length > 1 ? words.fromRow : words.fromColumn)}
      <Field {about}>
        <NumberBox
          {about}
          value={from[axis]}
          max={length - 1}
          whole
          ladder={Array.from({ length: Math.ceil(length / WINDOW) }, (_, at) => at * WINDOW)}
          onchange={(start) => (from[axis] = start)}
        />
      </Field>
    {/if}
  {/each}
</div>
<Failure attempts={follower.attempts} />
{#if follower.shown?.question.tensor === tensor}
  {const { question, answer } = $derived(follower.shown)}
  {const starts = $derived([question.row, question.column])}
  {const lines = $derived(linesOf(answer.weights[tensor], [], starts))}
  {const first = $derived(starts[shape.length - 1] ?? 0)}
  {const largest = $derived(
    Math.max(1e-30, ...lines.flatMap(({ values }) => values.map(Math.abs))),
  )}
  <div class="values caption figure" data-scrolls-sideways style:--columns={lines[0].values.length}>
    <span></span>
    {#each lines[0].values as _, at (at)}<span>{first + at}</span>{/each}
    {#each lines as { index, values }, row (row)}
      <span>{index.join(", ")}</span>
      {#each values as value, at (at)}
        <div
          style:background="color-mix(in srgb, {css(signColour(value))}
          {(28 * Math.abs(value)) / largest}%, transparent)"
        >
          <WeightBox place={{ tensor, index: [...index, first + at] }} {value} digits={4} />
        </div>
      {/each}
    {/each}
  </div>
{:else if !follower.attempts.problem}
  <p class="caption">{player.live?.hasModel ? text.loading : words.untrained}</p>
{/if}

<style>
  .windows {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 16px;
  }
  .values {
    display: grid;
    grid-template-columns: max-content repeat(var(--columns), 70px);
    align-items: center;
    gap: 2px;
    overflow-x: auto;
    contain: inline-size;
    white-space: nowrap;
  }
  .values div {
    border-radius: 5px;
    color: var(--ink);
  }
  span {
    padding-right: 4px;
    text-align: end;
  }
</style>
