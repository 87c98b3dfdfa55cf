<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Described } from "../text/en";

  interface Props {
    about: Described;
    /** Put the name above the control, not beside it. */
    stacked?: boolean;
    children: Snippet;
  }
  let { about, stacked = false, children }: Props = $props();
</script>

<div class={["field", { stacked }]} title={about.hint}>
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
