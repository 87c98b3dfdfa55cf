<script lang="ts">
  import type { Layer, LayerSetting } from "../api/types";
  import { UNITS } from "../controls/ladders";
  import { catalog } from "../state/catalog";
  import { hover } from "../state/hover.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import NumberBox from "../ui/NumberBox.svelte";
  import Field from "../ui/Field.svelte";
  import Popover from "../ui/Popover.svelte";
  import CurveIcon from "./CurveIcon.svelte";
  import { isActivation, layerTypes, notationOf } from "./layer-types";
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
    {/if}
    {#each catalog.layers[layer.type].settings as { key, min, max, usual } (key)}
      <NumberBox
        about={words.settings[key as LayerSetting]}
        value={(layer as unknown as Record<string, number>)[key]}
        min={min ?? -Infinity}
        max={max ?? undefined}
        ladder={usual.length ? usual : undefined}
        onchange={(value) => onchange({ [key]: value })}
      />
    {/each}
    {#if isActivation(layer.type)}
      <div class="kinds">
        {#each layerTypes().filter(isActivation) as type (type)}
          <button
            aria-label={words.layers[type].label}
            aria-pressed={type === layer.type && layer.enabled}
            {...hover.explain(words.layers[type], notationOf(type))}
            onclick={() => onchange({ type, enabled: true } as Partial<Layer>)}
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
