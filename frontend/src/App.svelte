<script lang="ts">
  import { explain } from "./api/client";
  import { Playground } from "./state/playground.svelte";
  import { text } from "./text";
  import Workspace from "./Workspace.svelte";

  const opening = Playground.open();
</script>

<!-- Pasting another experiment's link into this tab changes only the part after the #. -->
<svelte:window onhashchange={() => location.reload()} />

{#await opening}
  <p>{text.loading}</p>
{:then playground}
  <Workspace {playground} />
{:catch error}
  <p role="alert">
    {explain(error)}
    <button class="button" onclick={() => location.reload()}>{text.retry}</button>
  </p>
{/await}

<style>
  p {
    margin-top: 40vh;
    color: var(--soft-ink);
    text-align: center;
  }
  button {
    color: var(--accent);
  }
</style>
