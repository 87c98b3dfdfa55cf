<!-- Asks once more, in place, since what it deletes cannot be brought back. -->
<script lang="ts">
  import { text } from "../text";
  import type { Described } from "../text/described";
  import Button from "../ui/Button.svelte";

  let { about, bare, onconfirm }: { about: Described; bare?: boolean; onconfirm: () => void } =
    $props();

  let isAsking = $state(false);
</script>

{#if isAsking}
  <button
    class="button note bad"
    onclick={(event) => (onconfirm(), event.currentTarget.blur())}
    onblur={() => (isAsking = false)}
    {@attach (button) => button.focus()}
  >
    {text.runs.confirmDelete}
  </button>
{:else}
  <Button {about} {bare} icon="trash" onclick={() => (isAsking = true)} />
{/if}
