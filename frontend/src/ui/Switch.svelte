<script lang="ts">
  import { titled } from "./titled";
  import type { Described } from "../text/described";

  interface Props {
    about: Described;
    on: boolean;
    small?: boolean;
    onchange: (on: boolean) => void;
  }
  let { about, on, small = false, onchange }: Props = $props();
</script>

<button
  class={{ small }}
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
    --knob: 12px;
    justify-self: end;
    padding: 4px;
    border-radius: 12px;
  }
  .small {
    --knob: 8px;
    padding: 6px 3px 6px 1px;
  }
  span {
    display: block;
    width: calc(2 * var(--knob) + 4px);
    padding: 2px;
    border-radius: 8px;
    background: var(--wire);
    transition: background 0.12s;
  }
  span::after {
    content: "";
    display: block;
    width: var(--knob);
    height: var(--knob);
    border-radius: 50%;
    background: var(--paper);
    transition: translate 0.12s;
  }
  [aria-checked="true"] span {
    background: var(--hue, var(--accent));
  }
  [aria-checked="true"] span::after {
    translate: var(--knob);
  }
</style>
