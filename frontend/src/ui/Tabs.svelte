<script lang="ts" generics="Name extends string">
  import type { Described } from "../text/described";

  interface Props {
    names: Name[];
    words: Record<Name, Described>;
    chosen: Name;
    onchoose: (name: Name) => void;
  }
  let { names, words, chosen, onchoose }: Props = $props();
</script>

<div>
  {#each names as name (name)}
    <button title={words[name].hint} aria-pressed={name === chosen} onclick={() => onchoose(name)}>
      {words[name].label}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    padding: 2px;
    border-radius: 9px;
    background: var(--ground);
  }
  button {
    height: 1.95em;
    padding: 0 clamp(3px, 1.25cqw, 8px);
    border-radius: 7px;
    color: var(--soft-ink);
    font-size: 0.92em;
    font-weight: 550;
    white-space: nowrap;
  }
  button[aria-pressed="true"] {
    background: var(--raised);
    color: var(--ink);
    box-shadow: 0 1px 3px #0003;
  }
</style>
