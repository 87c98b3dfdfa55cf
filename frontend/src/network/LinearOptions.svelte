<script lang="ts">
  import type { Spec } from "../api/types";
  import InitFields from "../controls/InitFields.svelte";
  import { text } from "../text";
  import { notation } from "../text/notation";
  import Field from "../ui/Field.svelte";
  import Switch from "../ui/Switch.svelte";
  import Tile from "../ui/Tile.svelte";
  import type { Column } from "./columns";
  import { useDrawing } from "./drawing.svelte";
  import { useEditor } from "./editor.svelte";

  type Options = Spec["output"];
  interface Props {
    column: Column;
    options: Options;
    onchange: (changes: Partial<Options>) => void;
  }
  let { column, options, onchange }: Props = $props();

  const editor = useEditor();
  const drawing = useDrawing();
  const { playground } = editor;
  const words = text.network;
  const shape = $derived(editor.shapeOf(column.key));
  const matrix = $derived(drawing.sceneOf(column, column.key)?.matrix);
</script>

{#if shape}
  <p class="caption figure">{words.shape(shape.inputs, shape.outputs, shape.parameters)}</p>
  {#if matrix}
    {const { title, lines } = $derived(text.inside.matrix(shape.outputs, shape.inputs))}
    <div class="matrix" data-matrix>
      <div><Tile tiles={matrix} index={0} /></div>
      <p>{title}<br /><span class="caption">{lines[0]}</span></p>
    </div>
  {/if}
{/if}
{#if playground.shows("layers")}
  <Field about={words.bias} notation={notation.bias}>
    <Switch about={words.bias} on={options.bias} onchange={(bias) => onchange({ bias })} />
  </Field>
  <InitFields
    init={options.init}
    inherited={playground.spec.init}
    onchange={(init) => onchange({ init })}
  />
{/if}

<style>
  .matrix {
    display: flex;
    align-items: center;
    gap: 10px;
  }
  .matrix div {
    flex: 0 0 96px;
    height: 96px;
    overflow: hidden;
    border-radius: 6px;
    outline: 1px solid var(--line);
  }
</style>
