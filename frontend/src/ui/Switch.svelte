<script lang="ts">
  import { titled } from "./titled";
  import type { Described } from "../text/described";

  let { about, on, onchange }: { about: Described; on: boolean; onchange: (on: boolean) => void } =
    $props();
</script>

<button
  role="switch"
  aria-checked={on}
  aria-label={about.label}
  {@attach titled(about.hint)}
  onclick={() => onchange(!on)}
>
  <span></span>
</button>

<style>
  button {
    justify-self: end;
    padding: 4px;
    border-radius: 12px;
  }
  span {
    display: block;
    width: 28px;
    height: 16px;
    padding: 2px;
    border-radius: 8px;
    background: var(--wire);
    transition: background 0.12s;
  }
  span::after {
    content: "";
    display: block;
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--paper);
    transition: translate 0.12s;
  }
  [aria-checked="true"] span {
    background: var(--hue, var(--accent));
  }
  [aria-checked="true"] span::after {
    translate: 12px;
  }
</style>
