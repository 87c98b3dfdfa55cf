<!-- One unit. It grows under the pointer, and a click opens its weights. -->
<script lang="ts">
  import { brief } from "../example/arithmetic";
  import { numbersFor } from "../example/steps";
  import { css, outputColour, signColour } from "../result/colours";
  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import { rangeOf } from "../ui/tiles";
  import { stepsOf } from "./columns";
  import { useDrawing, type DrawnUnit, type Placed } from "./drawing.svelte";
  import { useEditor } from "./editor.svelte";
  import { unitNames } from "./looks";
  import { columnTitle } from "./names";
  import { unitName } from "./unit-facts";
  import UnitFace from "./UnitFace.svelte";

  let { column, drawn, isFirst }: { column: Placed; drawn: DrawnUnit; isFirst: boolean } = $props();

  const editor = useEditor();
  const drawing = useDrawing();
  const { playground } = editor;
  const words = text.inside;

  const { key, kind, shape, size, labelWidth } = $derived(column);
  const { index, unit, x, y } = $derived(drawn);
  const first = $derived(drawing.sceneOf(column, stepsOf(column)[0]));
  const scene = $derived(first?.tiles.kind === "change" ? first : drawing.sceneOf(column));
  const levels = $derived(drawing.levelsOf(column));
  const level = $derived(levels?.[unit]);
  const name = $derived(unitNames(key, playground.inspection)[unit]);
  const title = $derived(
    `${columnTitle(column, drawing.columns)} · ${unitName(key, unit, playground.inspection)}`,
  );
  const isAnswer = $derived(kind === "output" && levels && level === Math.max(...levels));
  const numbers = $derived(numbersFor(stepsOf(column), playground.walkthrough.done));
  /** On the unit. Where that would cover a name, or units stand in several files, beside it. */
  const numberAt = $derived.by(() => {
    if (kind === "output" && shape === "dot") return { x: column.outlet, shift: -100 };
    const isOnIt =
      shape === "tile" || (shape === "dot" && column.outlet - column.inlet <= size + 1);
    return isOnIt ? { x, shift: -50 } : { x: column.outlet + 1, shift: 0 };
  });
  /** A category's column has a number for each of its levels, so it shows the row's own cell. */
  const cell = $derived.by(() => {
    const given = shape === "name" ? playground.walkthrough.answer?.cells?.[name] : undefined;
    return typeof given === "string" || given === null ? (given ?? "–").slice(0, 10) : undefined;
  });
  const isSilenced = $derived(
    playground.handEdits.isSilenced({ layer: stepsOf(column).at(-1)!, unit }),
  );
  const glow = $derived(css(signColour(level ?? 0)));

  $effect(() => () => hover.describe === describe && hover.hide());

  function describe() {
    if (!scene) return undefined;
    const { tiles } = scene;
    const [low, high] = rangeOf(tiles, index);
    const lines = [
      words.tiles[tiles.kind],
      ...(tiles.kind === "profile" ? [] : [words.range(low, high)]),
    ];
    if (first?.biases) lines.push(words.bias(first.biases[index]));
    return { title, lines, picture: { tiles, index } };
  }
</script>

<button
  class={[
    shape,
    {
      crowded: size < 14,
      silenced: isSilenced,
      opened: editor.opened?.column === key && editor.opened.unit === unit,
    },
  ]}
  aria-label={title}
  tabindex={isFirst ? 0 : -1}
  data-unit={unit}
  data-level={level}
  style:--size="{size}px"
  style:left="{x - column.left}px"
  style:top="{y - drawing.top}px"
  style:width="{shape === 'name' ? column.outlet - column.inlet : size}px"
  style:box-shadow={shape === "tile" && level && level > 0
    ? `0 0 ${2 + 6 * level}px ${4 * level}px ${glow}`
    : null}
  onclick={() => (editor.opened = scene ? { column: key, unit } : null)}
  {...hover.on(describe)}
>
  {#if shape === "name"}
    <span class="text" title={name}>{name}</span>
  {:else if shape === "dot" && level !== undefined}
    <span class="fill" style:background={glow} style:opacity={Math.abs(level)}></span>
  {:else if shape === "dot" && name && scene}
    <span class="fill" style:background={css(outputColour(playground.inspection.problem, unit))}
    ></span>
  {:else if scene}
    <UnitFace tiles={scene.tiles} {index} />
  {/if}
</button>
{#if numbers}
  <span
    class={["number figure", { gradient: numbers.isGradient }]}
    data-number={unit}
    style:left="{numberAt.x - column.left}px"
    style:top="{y - drawing.top}px"
    style:translate="{numberAt.shift}% -50%"
  >
    {cell ?? brief(numbers.values[unit])}
  </span>
{/if}
{#if name && shape !== "name"}
  <span
    class={["label figure", kind, { answer: isAnswer }]}
    style:--size="{size}px"
    style:left="{kind === 'input'
      ? x - column.left - size / 2 - labelWidth
      : x - column.left + size / 2}px"
    style:top="{y - drawing.top}px"
    style:width="{labelWidth}px"
    data-testid={isAnswer ? "answer" : null}
  >
    <span class="text" title={name}>{name}</span>
    {#if level !== undefined}<span>{Math.round(100 * level)}%</span>{/if}
  </span>
{/if}

<style>
  button,
  .label {
    position: absolute;
    height: var(--size);
    font-size: clamp(8px, var(--size), 11px);
    line-height: 1;
  }
  button {
    overflow: hidden;
    border: 1px solid color-mix(in srgb, currentColor 55%, var(--paper));
    border-radius: 20%;
    background: var(--paper);
    translate: -50% -50%;
  }
  .dot {
    border-radius: 50%;
  }
  .name {
    display: flex;
    align-items: center;
    justify-content: center;
    padding: 0 3px;
    border-color: var(--line);
    border-radius: 6px;
    color: var(--ink);
  }
  .name.crowded {
    justify-content: end;
    overflow: visible;
    border: 0;
    background: none;
    font-size: clamp(8px, var(--size) + 1px, 11px);
  }
  button:hover,
  .opened {
    outline: 2px solid var(--accent);
  }
  .silenced::after {
    content: "";
    position: absolute;
    inset: 0;
    background: linear-gradient(135deg, var(--paper) 46%, var(--bad) 46% 54%, var(--paper) 54%);
  }
  .number.figure {
    position: absolute;
    z-index: 1;
    padding: 0 2px;
    border-radius: 4px;
    background: var(--paper);
    color: var(--ink);
    font-size: 10px;
    line-height: 1.25;
    white-space: nowrap;
    pointer-events: none;
  }
  .number.gradient {
    color: var(--dropout);
    font-weight: 600;
    letter-spacing: -0.04em;
  }
  .fill {
    display: block;
    height: 100%;
  }
  .text {
    overflow: clip visible;
    min-width: 0;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .label {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 0 3px;
    color: var(--ink);
    translate: 0 -50%;
  }
  .input {
    justify-content: end;
  }
  .answer {
    color: var(--accent);
    font-weight: 700;
  }
</style>
