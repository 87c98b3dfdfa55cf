<script lang="ts">
  import type { ActivationName, Layer } from "../api/types";
  import { TENTHS, UNITS } from "../controls/ladders";

  import { hover } from "../state/hover.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { notation } from "../text/notation";
  import NumberBox from "../ui/NumberBox.svelte";
  import Field from "../ui/Field.svelte";
  import Popover from "../ui/Popover.svelte";
  import CurveIcon from "./CurveIcon.svelte";
  import { CURVES } from "./curves";
  import { isActivation } from "./layers";
  import LinearOptions from "./LinearOptions.svelte";

  let { layer, onchange }: { layer: Layer; onchange: (changes: Partial<Layer>) => void } = $props();

  const playground = usePlayground();
  const words = text.network;
</script>

{#if playground.shows(isActivation(layer.type) ? "activation" : "layers")}<div
    class="controls"
    data-no-drag
  >
    {#if layer.type === "linear"}
      <NumberBox
        about={words.units}
        value={layer.units}
        min={1}
        whole
        ladder={UNITS}
        onchange={(units) => onchange({ units })}
      />
      <LinearOptions options={layer} {onchange} />
    {:else if layer.type === "periodic"}
      <Popover about={words.periodic.options} bare>
        {#each ["units", "frequencies", "sigma", "columns"] as const as key (key)}
          <Field about={words.periodic[key]}>
            <NumberBox
              about={words.periodic[key]}
              value={layer[key]}
              whole={key !== "sigma"}
              blank={key === "columns" ? words.periodic.all : undefined}
              onchange={(value) => onchange({ [key]: value })}
            />
          </Field>
        {/each}
      </Popover>
    {:else if layer.type === "dropout"}
      <NumberBox
        about={words.p}
        value={layer.p}
        max={1}
        ladder={TENTHS}
        onchange={(p) => onchange({ p })}
      />
    {:else if isActivation(layer.type)}
      <div class="kinds">
        {#each Object.keys(CURVES) as ActivationName[] as type (type)}
          <button
            aria-label={words.layers[type].label}
            aria-pressed={type === layer.type && layer.enabled}
            {...hover.explain(words.layers[type], notation.layers[type])}
            onclick={() => onchange({ type, enabled: true })}
          >
            <CurveIcon name={type} />
          </button>
        {/each}
      </div>
    {/if}
  </div>{/if}

<style>
  .controls {
    display: contents;
  }
  .kinds {
    display: grid;
    grid-template-columns: repeat(3, 24px);
    grid-auto-rows: 24px;
  }
  button {
    padding: 1px;
    border-radius: 6px;
    color: var(--soft-ink);
  }
  button:hover {
    background: var(--paper);
    color: var(--hue);
  }
  button[aria-pressed="true"] {
    background: var(--hue);
    color: var(--paper);
  }
</style>
