<script lang="ts">
  import { text } from "../text";
  import Dialog from "../ui/Dialog.svelte";
  import RunList from "./RunList.svelte";

  let { onclose }: { onclose: () => void } = $props();

  let isUnfolded = $state(false);
</script>

<Dialog title={text.header.runs.label} {onclose}>
  <RunList leftover={false} {onclose} />
  <details bind:open={isUnfolded}>
    <summary>{text.runs.leftovers}</summary>
    {#if isUnfolded}<RunList leftover {onclose} />{/if}
  </details>
</Dialog>

<style>
  summary {
    padding: 14px 0 6px;
    font-weight: 600;
    cursor: pointer;
  }
</style>
