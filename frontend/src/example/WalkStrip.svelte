<!-- The step that one example has reached, in words and numbers, with the buttons that move it. -->
<script lang="ts">
  import { tick, untrack } from "svelte";
  import type { Backprop, LayerPass, LayerType } from "../api/types";
  import { familyOf } from "../network/layer-types";
  import { nameAt } from "../network/names";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { percent } from "../text/format";
  import Button from "../ui/Button.svelte";
  import Failure from "../ui/Failure.svelte";
  import { firstGradientLine, lossLines, result } from "./arithmetic";
  import type { Step } from "./steps";

  const MOST_CELLS = 4;

  const playground = usePlayground();
  const { walkthrough: walk, player } = playground;
  const words = text.example;
  const { answer, step, steps, at } = $derived(walk);

  $effect(() => {
    void [walk.example, walk.unit, player.viewer.scene];
    untrack(walk.refresh);
  });

  /** The strip and the button that opens it take each other's place, and so pass the focus on. */
  function keepFocus(strip: HTMLElement) {
    const rescue = (to: () => HTMLElement | null) =>
      tick().then(
        () => document.activeElement === document.body && to()?.focus({ preventScroll: true }),
      );
    rescue(() => strip.querySelector("input"));
    return () => void rescue(() => document.querySelector("[data-follows]"));
  }

  const name = ({ place }: LayerPass) => nameAt(playground.spec.layers, place);
  const family = ({ type }: LayerPass) =>
    familyOf(type as LayerType) as keyof typeof words.backward;
  const value = (each: unknown) => (typeof each === "number" ? result(each) : String(each ?? "–"));

  function outcome(
    { prediction, probabilities }: Pick<Backprop, "prediction" | "probabilities">,
    { labels, target }: Backprop,
  ) {
    return labels ? percent(probabilities![labels.indexOf(target!)]) : value(prediction);
  }

  function tell({ phase, layer, through }: Step, answer: Backprop) {
    const { step: update, cells, labels, target, loss_parts } = answer;
    if (layer.place === "input") {
      const given = Object.entries(cells ?? {}).map(
        ([column, cell]) => `${column} = ${value(cell)}`,
      );
      const listed =
        given.slice(0, MOST_CELLS).join(", ") + (given.length > MOST_CELLS ? ", …" : "");
      return {
        title: words.forwardTo(name(layer)),
        says: words.input,
        lines: [listed, layer.shapes],
      };
    }
    if (phase === "forward")
      return {
        title: words.forwardTo(name(layer)),
        says: words.forward[family(layer)],
        lines: [layer.shapes],
      };
    if (phase === "loss") {
      const says = labels
        ? labels.length === 2
          ? words.loss.two(String(target), String(labels[1]))
          : words.loss.classes(String(target))
        : words.loss.value(value(target), result(loss_parts.target[0]));
      return { title: text.result.loss, says, lines: lossLines(answer) };
    }
    if (phase === "backward" && !through)
      return {
        title: words.backTo(name(layer)),
        says: words.fromTheLoss,
        lines: [firstGradientLine(answer)],
      };
    if (phase === "backward") {
      const isSkipped = through!.path.length > Math.max(2, layer.path.length);
      return {
        title: words.backTo(name(layer)),
        says:
          (through!.type === "layernorm"
            ? words.throughLayerNorm
            : words.backward[family(through!)]) +
          (isSkipped ? words.andTheSkip : "") +
          (layer.type === "linear" ? words.andTheWires : ""),
        lines: [],
      };
    }
    if (!update) return { title: words.update, says: words.overflows, lines: [] };
    const moved = `${outcome(answer, answer)} → ${outcome(update, answer)}`;
    return {
      title: words.update,
      says: update.has_own_state ? words.updated : words.updatedAfresh,
      lines: [
        labels ? words.chance(String(target), moved) : words.prediction(moved),
        `loss ${result(answer.loss)} → ${result(update.loss)}`,
      ],
    };
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (Escape closes it, once a unit's panel is closed) -->
<aside
  aria-label={words.title}
  onkeydown={({ key }) =>
    key === "Escape" && !document.querySelector("[data-floats]") && walk.close()}
  {@attach keepFocus}
>
  <div class="controls">
    <Button
      about={words.previous}
      icon="left"
      bare
      small
      disabled={at <= 0}
      onclick={() => walk.goTo(at - 1)}
    />
    <Button
      about={walk.isPlaying ? words.pause : words.play}
      icon={walk.isPlaying ? "pause" : "play"}
      bare
      small
      onclick={walk.isPlaying ? walk.pause : walk.play}
    />
    <Button
      about={words.next}
      icon="right"
      bare
      small
      disabled={at >= steps.length - 1}
      onclick={() => walk.goTo(at + 1)}
    />
    <input
      type="range"
      aria-label={words.steps}
      max={steps.length - 1}
      value={at}
      oninput={(event) => walk.goTo(event.currentTarget.valueAsNumber)}
    />
  </div>
  <div class="words" aria-live={walk.isPlaying ? "off" : "polite"}>
    {#if answer && step}
      {const { title, says, lines } = $derived(tell(step, answer))}
      <p><b>{title}</b> {says}</p>
      <p>
        {#each lines.filter(Boolean) as line (line)}<code>{line}</code>{" "}{:else}<span
            class="caption"
          >
            {words.clickAUnit}
          </span>{/each}
      </p>
    {:else if walk.attempts.problem}
      <Failure attempts={walk.attempts} inline />
    {:else}
      <p>{player.live?.hasModel && playground.isCurrent ? text.loading : words.untrained}</p>
    {/if}
  </div>
  <Button about={words.close} icon="close" bare small onclick={walk.close} />
</aside>

<style>
  aside {
    display: grid;
    flex: 1;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: start;
    gap: 2px 10px;
    min-height: 4.6em;
    padding: 4px 4px 4px 6px;
    border-radius: 10px;
    background: var(--accent-wash);
    font-size: 0.93em;
  }
  .controls {
    display: grid;
    grid-template-columns: repeat(3, 28px);
    gap: 4px 0;
  }
  input {
    grid-column: 1 / -1;
    min-width: 0;
    margin: 0;
  }
  b {
    margin-right: 4px;
    color: var(--accent);
  }
  code {
    display: inline-block;
    margin-right: 10px;
    font: 0.96em var(--mono);
  }
  @container (max-width: 560px) {
    aside {
      grid-template-columns: minmax(0, 1fr) auto;
    }
    .controls {
      grid-template-columns: repeat(3, 34px) minmax(0, 1fr);
      align-items: center;
    }
    input {
      grid-column: auto;
    }
    .words {
      grid-area: 2 / 1 / auto / -1;
      min-height: 5.6em;
    }
  }
</style>
