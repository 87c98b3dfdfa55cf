<!-- What the server says of itself once its workers are warm, such as why a GPU is not used. -->
<script lang="ts">
  import { api } from "./api/client";
  import { text, translate, type Coded } from "./text";
  import Button from "./ui/Button.svelte";

  const RETRY_MS = 1000;

  let warning = $state.raw<Coded | null>(null);

  async function ask() {
    const health = await api.serverHealth().catch(() => null);
    if (!health?.ready) setTimeout(ask, RETRY_MS);
    else if ("warning" in health && health.warning !== localStorage.dismissedWarning)
      warning = health.warning_coded;
  }
  ask();

  function dismiss() {
    localStorage.dismissedWarning = warning!.text;
    warning = null;
  }
</script>

{#if warning}
  <div class="note" role="status">
    <p>{translate(warning)}</p>
    <Button about={text.dismiss} icon="close" bare small onclick={dismiss} />
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-basis: 100%;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    margin-top: 5px;
    padding-block: 2px;
    white-space: normal;
  }
</style>
