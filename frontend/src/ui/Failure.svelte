<!-- Why a view has nothing to show, if that is so. -->
<script lang="ts">
  import type { Attempts } from "../state/attempts.svelte";
  import { text } from "../text";

  let { attempts }: { attempts: Attempts } = $props();
</script>

{#if attempts.problem}
  <p class="note bad" role="alert">
    {attempts.problem}
    <button onclick={() => attempts.again()}>{text.retry}</button>
  </p>
{/if}

<style>
  button {
    font-weight: 600;
    text-decoration: underline;
    white-space: nowrap;
  }
</style>
