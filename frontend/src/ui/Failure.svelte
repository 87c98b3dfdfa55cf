<!-- Why a view has nothing to show, or why something was not done, if that is so. -->
<script lang="ts">
  import type { Action, Attempts } from "../state/attempts.svelte";
  import { text } from "../text";

  interface Props {
    attempts: Attempts | Action;
    /** As words within a line that is read out anyway, and not as an alert of its own. */
    inline?: boolean;
  }
  let { attempts, inline = false }: Props = $props();
</script>

{#snippet words()}
  {attempts.problem}
  {#if attempts.again}<button onclick={() => attempts.again?.()}>{text.retry}</button>{/if}
{/snippet}

{#if attempts.problem && inline}
  <span>{@render words()}</span>
{:else if attempts.problem}
  <p class="note bad" role="alert">{@render words()}</p>
{/if}

<style>
  span {
    color: var(--bad);
  }
  button {
    font-weight: 600;
    text-decoration: underline;
    white-space: nowrap;
  }
</style>
