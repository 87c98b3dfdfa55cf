<!-- The columns of a deep network that there is no room for. A click brings the nearest out. -->
<script lang="ts">
  import { text } from "../text";
  import { keysOf } from "./columns";
  import { useDrawing } from "./drawing.svelte";
  import { useEditor } from "./editor.svelte";
  import type { Lane } from "./layout";

  let { lane }: { lane: Lane } = $props();

  const editor = useEditor();
  const drawing = useDrawing();

  const columns = $derived(drawing.columns.slice(lane.first, lane.last + 1));
  const about = $derived(text.network.folded(columns.length));
  const troubled = $derived(
    columns
      .flatMap(keysOf)
      .find(
        (key) => editor.isRefused(key) || editor.isSuspect(key) || editor.warningsAt(key).length,
      ),
  );
  const nearest = $derived(columns.at(lane.first === 1 ? -1 : 0)!.key);
</script>

<button
  class={{ troubled }}
  title={about.hint}
  data-fold
  style:left="{lane.left}px"
  style:top="{drawing.top}px"
  style:width="{lane.width}px"
  onclick={() => (editor.focus = nearest)}
>
  <span>{about.label}</span>
</button>

<style>
  button {
    position: absolute;
    bottom: 0;
    border-radius: 8px;
    background: repeating-linear-gradient(90deg, var(--accent-wash) 0 4px, var(--paper) 4px 6px);
    color: var(--accent);
    font-weight: 600;
  }
  span {
    padding: 8px 1px;
    border-radius: 6px;
    background: var(--paper);
    writing-mode: vertical-rl;
  }
  button:hover {
    outline: 1.5px solid;
  }
  .troubled {
    outline: 1.5px solid var(--warn-line);
  }
</style>
