<!-- What changed from the run before: the first few changes, and the rest on a click. -->
<script lang="ts">
  import { text } from "../text";

  let { changes }: { changes: string[] } = $props();

  const FIRST_FEW = 3;

  const words = text.runs;
  let showsAll = $state(false);
  const shown = $derived(showsAll ? changes : changes.slice(0, FIRST_FEW));
</script>

<ul aria-label={words.changes}>
  {#each shown as change, index (index)}
    <li>{change}</li>
  {:else}
    <li class="plain">{words.unchanged}</li>
  {/each}
  {#if changes.length > FIRST_FEW}
    <li class="plain">
      <button aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
        {showsAll ? words.fewerChanges : words.moreChanges(changes.length - FIRST_FEW)}
      </button>
    </li>
  {/if}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 3px 4px;
    margin-top: 4px;
    font-size: 12px;
  }
  li {
    padding: 1px 7px;
    border-radius: 6px;
    background: var(--accent-wash);
    word-break: normal;
  }
  .plain {
    background: none;
    color: var(--soft-ink);
  }
  button {
    color: var(--accent);
    font-weight: 600;
  }
</style>
