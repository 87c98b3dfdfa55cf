<!-- A layer's name, by which it is moved, with its switch and its remove button. -->
<script lang="ts">
  import type { Layer } from "../api/types";

  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import Icon from "../ui/Icon.svelte";
  import Switch from "../ui/Switch.svelte";
  import { useEditor } from "./editor.svelte";
  import { isActivation, notationOf } from "./layer-types";
  import type { Place } from "./layers";

  let { layer, place }: { layer: Layer; place: Place } = $props();

  const editor = useEditor();
  const words = text.network;
  const about = $derived(words.layers[layer.type]);
</script>

<button
  class="handle"
  {...hover.explain({ ...about, hint: `${about.hint}\n${words.handle}` }, notationOf(layer.type))}
  data-handle={place.join(".")}
  onkeydown={(event) => editor.press(event, place)}
>
  {about.label}
</button>
<div class="tools" data-no-drag>
  {#if editor.playground.shows(isActivation(layer.type) ? "activation" : "layers")}<Switch
      about={words.enabled(about.label)}
      on={layer.enabled}
      onchange={(enabled) => editor.change(place, { enabled })}
    />{/if}
  {#if editor.playground.shows("layers")}<button
      class="remove"
      aria-label={words.remove(about.label)}
      title={words.remove(about.label)}
      onclick={() => editor.remove(place)}
    >
      <Icon name="close" size={14} />
    </button>{/if}
</div>

<style>
  .handle {
    align-self: stretch;
    min-height: 26px;
    padding-top: 2px;
    border-radius: 10px;
    white-space: nowrap;
    cursor: grab;
    touch-action: none;
  }
  .tools {
    display: flex;
  }
  .remove {
    display: grid;
    place-items: center;
    width: 24px;
    border-radius: 6px;
    color: var(--soft-ink);
  }
  .remove:hover {
    background: var(--bad-wash);
    color: var(--bad);
  }
</style>
