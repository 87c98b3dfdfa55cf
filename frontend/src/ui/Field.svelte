<script lang="ts">
  import type { Snippet } from "svelte";
  import { hover } from "../state/hover.svelte";
  import type { Described } from "../text/described";
  import type { Notation } from "../text/notation";

  interface Props {
    about: Described;
    notation?: Notation;
    /** Put the name above the control, not beside it. */
    stacked?: boolean;
    children: Snippet;
  }
  let { about, notation, stacked = false, children }: Props = $props();
</script>

<div class={["field", { stacked }]} {...hover.explain(about, notation)}>
  <span class={{ caption: stacked }} aria-hidden="true">{about.label}</span>
  {@render children()}
</div>

<style>
  .field {
    display: grid;
    grid-template-columns: 1fr var(--control-width, 100px);
    align-items: center;
    gap: 1px 8px;
    min-height: 28px;
  }
  .stacked {
    grid-template-columns: var(--control-width, 100px);
  }
</style>
