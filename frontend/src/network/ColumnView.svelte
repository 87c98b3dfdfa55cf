<!-- One column: its name on top, its units, and its chips below. -->
<script lang="ts">
  import { text } from "../text";
  import Chip from "./Chip.svelte";
  import ColumnHead from "./ColumnHead.svelte";
  import { stepsOf } from "./columns";
  import { CHIP, HEAD, useDrawing, type Placed } from "./drawing.svelte";
  import { useEditor } from "./editor.svelte";
  import InputPicture from "./InputPicture.svelte";
  import { hueOf } from "./layer-types";
  import Neuron from "./Neuron.svelte";

  let { column }: { column: Placed } = $props();

  const editor = useEditor();
  const drawing = useDrawing();
  const { drag, playground } = editor;
  const words = text.network;

  const { key, kind, head, chips, count, things, shape } = $derived(column);
  const label = $derived.by(() => {
    if (head) return words.layers[head.layer.type].label;
    return kind === "bare" ? words.dropHere : words[kind as "input" | "output"].label;
  });
  const hue = $derived(
    head ? hueOf(head.layer.type) : kind === "output" ? "var(--linear)" : "var(--soft-ink)",
  );
  const landing = $derived(
    drag.target !== "bin" && drag.target?.column === key ? drag.target : null,
  );
  const isIdle = $derived(!stepsOf(column).length);
</script>

<div
  class={[
    "lane",
    typeof landing?.at === "string" && landing.at,
    {
      off: isIdle || head?.isOff,
      refused: editor.isRefused(key),
      suspect: editor.isSuspect(key),
      lifted: drag.cargo?.from?.join(".") === key,
      marked: typeof landing?.at === "number" || editor.isReached(key),
    },
  ]}
  role="group"
  aria-label={label}
  data-lane={key}
  style:--hue={hue}
  style:left="{column.left}px"
  style:top="{drawing.top}px"
  style:width="{column.width}px"
>
  <div class="head" style:height="{HEAD}px"><ColumnHead {column} {label} /></div>

  {#if shape === "picture"}<InputPicture {column} />{/if}
  {#each drawing.unitsOf(column) as drawn, at (at)}
    <Neuron {column} {drawn} isFirst={at === 0} />
  {/each}
  {#if kind === "bare" && !chips.length}<p class="invitation">{words.dropHere}</p>{/if}

  {#if things > count && shape !== "picture" && !isIdle}
    <button
      class="others figure"
      title={words.allUnits(things)}
      style:bottom="{drawing.foot}px"
      disabled={!drawing.sceneOf(column)}
      onclick={() => (editor.gallery = key)}
    >
      {words.others(things - count)}
    </button>
  {/if}

  <div class="chips" style:height="{drawing.foot}px">
    {#if kind === "output" && !playground.refusal}
      <p class="total figure" data-testid="parameters">
        {words.parameters(playground.inspection.parameters)}
      </p>
    {/if}
    {#each chips as chip (chip.key)}<Chip {chip} />{/each}
    {#each drawing.flagsOf(column) as { code } (code)}
      <p class="note" style:height="{CHIP - 1}px" title={words.warnings[code].hint}>
        {words.warnings[code].label}
      </p>
    {/each}
    {#if typeof landing?.at === "number"}
      <i class={{ swaps: landing.swaps }} style:top="{landing.at * CHIP}px" style:--chip="{CHIP}px"
      ></i>
    {/if}
  </div>
</div>

<style>
  .lane {
    position: absolute;
    bottom: 0;
    border-radius: 11px;
    background: color-mix(in srgb, var(--hue) 6%, transparent);
    color: var(--hue);
    text-align: center;
    /* The wires behind it can still be pointed at. */
    pointer-events: none;
  }
  .lane > :global(*) {
    pointer-events: auto;
  }
  .off {
    background: none;
    outline: 1.5px dashed var(--line);
    outline-offset: -1.5px;
  }
  .suspect {
    background: color-mix(in srgb, var(--warn-line) 14%, transparent);
    outline: 1.5px solid var(--warn-line);
  }
  .refused {
    outline: 2px solid var(--bad);
  }
  .marked {
    outline: 2px solid var(--accent);
  }
  .lifted {
    opacity: 0.35;
  }
  :is(.left, .right)::after,
  i {
    content: "";
    position: absolute;
    border-radius: 2px;
    background: var(--accent);
    box-shadow: 0 0 0 2px var(--accent-wash);
  }
  .left::after {
    inset: 0 auto 0 -7px;
    width: 4px;
  }
  .right::after {
    inset: 0 -7px 0 auto;
    width: 4px;
  }
  i {
    inset-inline: 0;
    height: 3px;
  }
  .swaps {
    height: var(--chip);
    border-radius: 8px;
    opacity: 0.35;
  }
  .chips {
    position: absolute;
    inset: auto 0 0;
    padding: 1px 2px 0;
    overflow: hidden auto;
  }
  .total {
    position: absolute;
    inset: auto 0 3px;
    color: var(--soft-ink);
    font-size: 10px;
    line-height: 1.2;
  }
  .others {
    position: absolute;
    left: 50%;
    height: 21px;
    padding: 0 6px;
    border-radius: 6px;
    font-weight: 600;
    white-space: nowrap;
    translate: -50%;
  }
  .others:hover:not(:disabled) {
    background: var(--accent-wash);
  }
  .others:disabled {
    color: var(--soft-ink);
    opacity: 1;
  }
  .invitation {
    position: absolute;
    inset: 42% 4px auto;
    background: var(--paper);
  }
  .note {
    align-content: center;
    margin-bottom: 1px;
    padding: 0;
    border: 1px dashed var(--warn-line);
    font-size: 10px;
    line-height: 1;
    overflow-wrap: normal;
  }
</style>
