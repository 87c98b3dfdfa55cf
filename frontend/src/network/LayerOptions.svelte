<!-- All that can be set of one layer. -->
<script lang="ts">
  import type { Layer, LayerSetting } from "../api/types";
  import { UNITS } from "../controls/ladders";
  import { catalog } from "../state/catalog";
  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Field from "../ui/Field.svelte";
  import NumberBox from "../ui/NumberBox.svelte";
  import Switch from "../ui/Switch.svelte";
  import type { Member } from "./columns";
  import CurveIcon from "./CurveIcon.svelte";
  import { useDrawing } from "./drawing.svelte";
  import { useEditor } from "./editor.svelte";
  import { controlOf, familyOf, hueOf, layerTypes, notationOf } from "./layer-types";
  import { isChip } from "./layers";
  import LinearOptions from "./LinearOptions.svelte";

  let { member, close }: { member: Member; close: () => void } = $props();

  const editor = useEditor();
  const drawing = useDrawing();
  const { playground } = editor;
  const words = text.network;

  const { layer, place, key } = $derived(member);
  const { label, hint } = $derived(words.layers[layer.type]);
  const kin = $derived(layerTypes().filter((type) => familyOf(type) === familyOf(layer.type)));
  const canEdit = $derived(playground.shows(controlOf(layer.type)));
  const shape = $derived(editor.shapeOf(key));
  const change = (changes: Partial<Layer>) => editor.change(place, changes);
</script>

<p><b>{label}</b> <span class="caption">{hint}</span></p>
{#if canEdit && kin.length > 1}
  <div class="kin" role="group" aria-label={words.swap} style:--hue={hueOf(layer.type)}>
    {#each kin as type (type)}
      <button
        class="button"
        aria-pressed={type === layer.type}
        {...hover.explain(words.layers[type], notationOf(type))}
        onclick={() => (close(), change({ type, enabled: true } as Partial<Layer>))}
      >
        {#if catalog.layers[type].curve}<span><CurveIcon name={type} /></span>{/if}
        {words.layers[type].label}
      </button>
    {/each}
  </div>
{/if}

{#if layer.type === "linear"}
  {#if canEdit}
    <Field about={words.units}>
      <NumberBox
        about={words.units}
        value={layer.units}
        min={1}
        whole
        ladder={UNITS}
        onchange={(units) => change({ units })}
      />
    </Field>
  {/if}
  <LinearOptions
    column={drawing.columns.find((each) => each.key === key)!}
    options={layer}
    onchange={change}
  />
{:else if shape?.parameters}
  <p class="caption figure">{words.shape(shape.inputs, shape.outputs, shape.parameters)}</p>
{/if}

{#if canEdit}
  {#if layer.type === "periodic"}
    {#each ["units", "frequencies", "sigma", "columns"] as const as key (key)}
      <Field about={words.periodic[key]}>
        <NumberBox
          about={words.periodic[key]}
          value={layer[key]}
          whole={key !== "sigma"}
          blank={key === "columns" ? words.periodic.all : undefined}
          onchange={(value) => change({ [key]: value })}
        />
      </Field>
    {/each}
  {/if}
  {#each catalog.layers[layer.type].settings as { key, min, max, usual } (key)}
    <Field about={words.settings[key as LayerSetting]}>
      <NumberBox
        about={words.settings[key as LayerSetting]}
        value={(layer as unknown as Record<string, number>)[key]}
        min={min ?? -Infinity}
        max={max ?? undefined}
        ladder={usual.length ? usual : undefined}
        onchange={(value) => change({ [key]: value })}
      />
    </Field>
  {/each}
  {#if !isChip(layer)}
    <Field about={words.enabled(label)}>
      <Switch
        about={words.enabled(label)}
        on={layer.enabled}
        onchange={(enabled) => change({ enabled })}
      />
    </Field>
  {/if}
{/if}
{#if playground.shows("layers")}
  <Button
    about={words.remove(label, isChip(layer))}
    icon="trash"
    onclick={() => (close(), editor.remove(place))}
  />
{/if}

<style>
  .kin {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 1px 4px;
  }
  .kin button {
    justify-content: start;
  }
  .kin span {
    width: 24px;
    height: 24px;
    color: var(--hue);
  }
</style>
