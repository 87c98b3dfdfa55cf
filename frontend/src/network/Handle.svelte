<!-- A layer's name. It is dragged to move the layer, and clicked for the layer's options. -->
<script lang="ts">
  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import Icon from "../ui/Icon.svelte";
  import Popover from "../ui/Popover.svelte";
  import type { Member } from "./columns";
  import { useEditor } from "./editor.svelte";
  import { notationOf } from "./layer-types";
  import LayerOptions from "./LayerOptions.svelte";

  let { member, extra = "" }: { member: Member; extra?: string } = $props();

  const editor = useEditor();
  const words = text.network;
  const { layer, place, key } = $derived(member);
  const about = $derived(words.layers[layer.type]);
</script>

<div>
  <Popover>
    {#snippet opener(attributes)}
      <button
        {...hover.explain(
          { ...about, hint: `${about.hint}\n${words.handle}` },
          notationOf(layer.type),
        )}
        {...attributes}
        data-handle={key}
        onkeydown={(event) => editor.press(event, place)}
      >
        {about.label}<small aria-hidden="true">{extra}</small><span>
          <Icon name="down" size={11} />
        </span>
      </button>
    {/snippet}
    {#snippet children(close)}<LayerOptions {member} {close} />{/snippet}
  </Popover>
</div>

<style>
  div {
    flex: 1;
    width: 100%;
    height: 100%;
    container-type: inline-size;
  }
  button {
    display: flex;
    align-items: center;
    justify-content: center;
    width: 100%;
    height: 100%;
    border-radius: 8px;
    white-space: nowrap;
    cursor: grab;
    touch-action: none;
  }
  /* The arrow is the first to give way in a narrow column. */
  span {
    display: flex;
    flex: 0 1 13px;
    justify-content: end;
    min-width: 0;
  }
  span :global(svg) {
    flex: 0 1 auto;
    min-width: 0;
  }
  small {
    display: none;
    margin-left: 3px;
    font-size: inherit;
  }
  @container (min-width: 82px) {
    small {
      display: block;
    }
  }
</style>
