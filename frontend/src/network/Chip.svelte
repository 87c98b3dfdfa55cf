<!-- A norm, an activation or a dropout, under the units that it works on. -->
<script lang="ts">
  import { text } from "../text";
  import Switch from "../ui/Switch.svelte";
  import type { Member } from "./columns";
  import { CHIP } from "./drawing.svelte";
  import { useEditor } from "./editor.svelte";
  import Handle from "./Handle.svelte";
  import { controlOf, hueOf } from "./layer-types";

  let { chip }: { chip: Member } = $props();

  const editor = useEditor();
  const { layer, place, key, isOff } = $derived(chip);
  const { label } = $derived(text.network.layers[layer.type]);
</script>

<div
  class={[
    "chip",
    {
      off: isOff,
      reached: editor.isReached(key),
      refused: editor.isRefused(key),
      suspect: editor.isSuspect(key),
      lifted: editor.drag.cargo?.from?.join(".") === key,
    },
  ]}
  role="group"
  aria-label={label}
  data-chip={key}
  style:--hue={hueOf(layer.type)}
  style:height="{CHIP - 1}px"
  onpointerdown={(event) => editor.grab(event, chip)}
>
  <Handle member={chip} extra={layer.type === "dropout" ? String(layer.p) : ""} />
  {#if editor.playground.shows(controlOf(layer.type))}
    <span data-no-drag>
      <Switch
        about={text.network.enabled(label)}
        on={layer.enabled}
        small
        onchange={(enabled) => editor.change(place, { enabled })}
      />
    </span>
  {/if}
</div>

<style>
  .chip {
    display: flex;
    align-items: center;
    margin-bottom: 1px;
    padding-left: 3px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--hue) 7%, var(--paper));
    box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--hue) 35%, var(--paper));
    color: var(--hue);
    font-weight: 500;
  }
  span {
    display: flex;
  }
  .off {
    background: var(--paper);
    box-shadow: inset 0 0 0 1px var(--line);
    color: var(--soft-ink);
  }
  .off :global([data-handle]) {
    text-decoration: line-through;
  }
  .suspect {
    background: var(--warn-wash);
    box-shadow: inset 0 0 0 1.5px var(--warn-line);
  }
  .reached {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  .refused {
    box-shadow: inset 0 0 0 2px var(--bad);
  }
  .lifted {
    opacity: 0.35;
  }
</style>
