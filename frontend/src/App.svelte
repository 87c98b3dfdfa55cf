<script lang="ts">
  import { Playground } from "./state/playground.svelte";
  import Load from "./ui/Load.svelte";
  import Workspace from "./Workspace.svelte";
</script>

<!-- Pasting another experiment's link into this tab changes only the part after the #. -->
<svelte:window onhashchange={() => location.reload()} />

<div>
  <Load request={Playground.open}>
    {#snippet children(playground)}<Workspace {playground} />{/snippet}
  </Load>
</div>

<style>
  /* That the page is loading, or why it cannot. */
  div > :global(p) {
    width: fit-content;
    max-width: calc(100% - 32px);
    margin: 40vh auto 0;
  }
</style>
