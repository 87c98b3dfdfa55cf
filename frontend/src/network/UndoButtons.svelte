<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";

  const playground = usePlayground();
  const { history } = playground;
  const words = text.network;

  const canUndo = $derived(history.canUndo || playground.handEdits.hasChanges);

  /** Until what is typed there is entered, the keys are the box's own. */
  let typedIn: EventTarget | null = null;

  function noteTyping({ target }: Event) {
    if ((target as Element).matches("input:not([type=range], [type=checkbox])")) typedIn = target;
  }

  function shortcut(event: KeyboardEvent) {
    if (event.key === "Enter") typedIn = null;
    const isTyping =
      event.target === typedIn || (event.target as Element).matches("textarea, dialog *");
    const key = event.key.toLowerCase();
    if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) playground.redo();
    else playground.undo();
  }
</script>

<svelte:window onkeydown={shortcut} oninput={noteTyping} onfocusout={() => (typedIn = null)} />

<!-- They keep their room, so that the first edit moves nothing. -->
<div>
  {#if canUndo || history.canRedo}
    <Button
      about={words.undo}
      icon="undo"
      bare
      disabled={!canUndo}
      onclick={() => playground.undo()}
    />
    <Button
      about={words.redo}
      icon="redo"
      bare
      disabled={!history.canRedo}
      onclick={() => playground.redo()}
    />
  {/if}
</div>

<style>
  div {
    display: flex;
    width: 64px;
  }
</style>
