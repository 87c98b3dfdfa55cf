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
    max-width: 100%;
    padding: 2px;
    border-radius: 9px;
    background: var(--ground);
  }
  button {
    height: 1.95em;
    display: flex;
    align-items: center;
    min-width: 0;
    border-radius: 7px;
    color: var(--soft-ink);
    font-size: 0.92em;
    font-weight: 550;
    white-space: nowrap;
  }
  /* Padding that gives way in a narrow panel. */
  button::before,
  button::after {
    content: "";
    width: 8px;
  }
  button[aria-pressed="true"] {
    background: var(--raised);
    color: var(--ink);
    box-shadow: 0 1px 3px #0003;
  }
</style>
