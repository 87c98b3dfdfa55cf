<!-- One column of the picture, with the wires that lead into it from the column before. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import Tile from "../ui/Tile.svelte";
  import { useEditor } from "./editor.svelte";
  import { heights, pitch, straightOn } from "./geometry";
  import Neuron from "./Neuron.svelte";
  import Wires from "./Wires.svelte";

  interface Props {
    key: string;
    label: string;
    hue: string;
    /** Without it, no wires lead in. */
    inputs?: number;
    outputs: number;
    isDense?: boolean;
    isOff?: boolean;
    /** Stands in for the layers of a list that has none. */
    isEmpty?: boolean;
    /** The key of the list in which it can be moved. */
    memberOf?: string;
    /** Of its units, where they have any. */
    names?: (string | number)[];
    /** Whether its units are shown as pictures once there is a run. */
    hasTiles?: boolean;
    head: Snippet;
    unit: Snippet<[index: number]>;
    controls?: Snippet;
    onpointerdown?: (event: PointerEvent) => void;
  }
  let {
    key,
    label,
    hue,
    inputs,
    outputs,
    isDense = false,
    isOff = false,
    isEmpty = false,
    memberOf,
    names = [],
    hasTiles = true,
    head,
    unit,
    controls,
    onpointerdown,
  }: Props = $props();

  const editor = useEditor();
  const grab = $derived(editor.playground.shows("layers") ? onpointerdown : undefined);
  const shape = $derived(editor.shapeOf(key));
  const warnings = $derived(editor.warningsAt(key));
  const tops = $derived(heights(outputs));
  const scene = $derived(isOff ? undefined : editor.sceneOf(key, tops.length));
  const levels = $derived(editor.levelsOf(key));
  const nameOf = (index: number) =>
    names[index < tops.length / 2 ? index : outputs - tops.length + index];

  const describeMatrix = () =>
    scene?.matrix
      ? { ...text.inside.matrix(outputs, inputs!), picture: { tiles: scene.matrix, index: 0 } }
      : undefined;
</script>

<div class={["span", { dense: isDense || isEmpty, first: inputs === undefined }]} style:--hue={hue}>
  {#if inputs !== undefined}
    <div class="wires" aria-hidden="true">
      {#if isDense}
        <Wires {inputs} {outputs} {scene} />
      {:else}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <path
            d={straightOn(inputs)}
            stroke="currentColor"
            stroke-width="1.2"
            vector-effect="non-scaling-stroke"
          />
        </svg>
      {/if}
    </div>
  {/if}

  <div
    class={[
      "lane",
      {
        off: isOff || isEmpty,
        refused: editor.isRefused(key),
        suspect: editor.isSuspect(key),
        movable: grab,
      },
    ]}
    role="group"
    aria-label={label}
    data-lane={key}
    data-member-of={memberOf}
    onpointerdown={grab}
  >
    <div class="head">{@render head()}</div>
    <div
      class="units"
      aria-hidden="true"
      style:--pitch={pitch(outputs)}
      style:--tag={names.length && tops.length <= 4 ? "11px" : "0px"}
    >
      {#if !isOff}
        {#each tops as top, index (index)}
          <div class="unit" style:top="{top}%">
            {#if scene && hasTiles}
              <Neuron
                layer={String(nameOf(index) ?? label)}
                {scene}
                {index}
                level={levels?.[index]}
              />
            {:else}
              {@render unit(index)}
            {/if}
            {#if nameOf(index) !== undefined}
              <span class={["tag", { beside: tops.length > 4 }]}>
                {String(nameOf(index)).replace(/ \(.*\)$/, "")}
              </span>
            {/if}
          </div>
        {/each}
        {#if outputs > tops.length && (isDense || inputs === undefined)}
          <div class="others caption figure">{text.network.others(outputs - tops.length)}</div>
        {/if}
      {/if}
    </div>
    <div class="controls">
      {@render controls?.()}
      {#if scene?.matrix}
        <div class="matrix" role="presentation" data-matrix {...hover.on(describeMatrix)}>
          <Tile tiles={scene.matrix} index={0} />
        </div>
      {/if}
    </div>
    <div class="facts figure">
      {#if isOff}
        <span class="caption">{text.network.off}</span>
      {:else if inputs === undefined}
        <b>{outputs}</b>
      {:else if shape}
        <b>{shape.inputs} → {shape.outputs}</b>
        <span class="caption">
          {(shape.type === "residual" ? text.network.inBlock : text.network.params)(
            shape.parameters,
          )}
        </span>
      {/if}
    </div>
    <div class="flags">
      {#each warnings as { code } (code)}
        <span class="note" title={text.network.warnings[code].hint}>
          {text.network.warnings[code].label}
        </span>
      {/each}
    </div>
  </div>
</div>

<style>
  .span {
    position: relative;
    display: flex;
    flex: none;
    justify-content: end;
    padding-left: var(--gap);
  }
  .dense {
    flex: 1 0 auto;
  }
  .first {
    padding-left: 0;
  }
  .wires {
    position: absolute;
    inset: var(--head) calc(var(--lane) / 2) var(--foot) calc(var(--lane) / -2);
    z-index: 1;
    color: var(--wire);
    pointer-events: none;
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
  }
  .matrix {
    width: 26px;
    height: 26px;
    overflow: hidden;
    border: 1px solid var(--wire);
    border-radius: 4px;
    background: var(--paper);
    cursor: zoom-in;
  }
  .tag {
    position: absolute;
    top: 100%;
    left: 50%;
    max-width: calc(var(--lane) - 4px);
    overflow: hidden;
    color: var(--ink);
    font-size: 10.5px;
    line-height: 1.25;
    text-overflow: ellipsis;
    white-space: nowrap;
    translate: -50%;
  }
  /* Where the units stand close, the name goes on the side that has no wires. */
  .tag.beside {
    top: 50%;
    left: calc(100% + 2px);
    max-width: calc((var(--lane) - var(--unit)) / 2 + 10px);
    font-size: 9.5px;
    translate: 0 -50%;
  }
  .first .tag.beside {
    right: calc(100% + 2px);
    left: auto;
  }
  .lane {
    position: relative;
    display: grid;
    grid-template: var(--head) 1fr var(--controls) var(--facts) / 100%;
    width: var(--lane);
    border-radius: 12px;
    background: color-mix(in srgb, var(--hue) 6%, transparent);
    text-align: center;
  }
  .movable {
    cursor: grab;
  }
  .movable:hover {
    background: color-mix(in srgb, var(--hue) 11%, transparent);
  }
  .lane.off {
    background: none;
    outline: 1.5px dashed var(--line);
    outline-offset: -1.5px;
  }
  .lane.refused {
    outline: 2px solid var(--bad);
    outline-offset: -2px;
  }
  .head,
  .controls,
  .facts {
    display: flex;
    flex-direction: column;
    align-items: center;
  }
  .head {
    color: var(--hue);
    font-size: 12px;
    font-weight: 600;
  }
  .units {
    position: relative;
    container-type: size;
  }
  .unit,
  .others {
    position: absolute;
    top: 50%;
    left: 50%;
    z-index: 2;
    translate: -50% -50%;
  }
  .unit {
    --unit: clamp(9px, calc(var(--pitch) * 0.88cqh - var(--tag)), 46px);
    color: var(--hue);
  }
  .controls {
    --stepper-width: 17px;
    flex-flow: row wrap;
    place-content: center;
    gap: 3px;
    padding: 0 3px;
    font-size: 12px;
  }
  .facts {
    padding-top: 2px;
    font-size: 11px;
    line-height: 1.35;
    white-space: nowrap;
  }
  .first .facts {
    justify-content: end;
    padding-bottom: 3px;
  }
  b {
    font-weight: 600;
  }
  .facts .caption {
    font-size: 10px;
    letter-spacing: -0.03em;
    white-space: normal;
    line-height: 1;
    padding-top: 1px;
  }
  .flags {
    position: absolute;
    top: calc(var(--head) - 14px);
    z-index: 3;
    display: grid;
    gap: 2px;
    width: 100%;
  }
  .note {
    padding: 0 2px;
    border: 1px solid var(--warn-line);
    font-size: 10px;
    font-weight: 600;
    line-height: 1.2;
    letter-spacing: -0.01em;
    overflow-wrap: normal;
  }
  .suspect {
    border-radius: 10px;
    background: var(--warn-wash);
    box-shadow: 0 0 0 1.5px var(--warn-line) inset;
  }
</style>
