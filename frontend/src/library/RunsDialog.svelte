<script lang="ts">
  import { text } from "../text";
  import Dialog from "../ui/Dialog.svelte";
  import RunLists from "./RunLists.svelte";

  let { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title={text.header.runs.label} width={1160} {onclose}><RunLists {onclose} /></Dialog>
