<script lang="ts">
  import type { Snippet } from "svelte";
  import { text } from "../text";
  import Button from "./Button.svelte";

  interface Props {
    title: string;
    width?: number;
    onclose: () => void;
    children: Snippet;
  }
  let { title, width = 1040, onclose, children }: Props = $props();

  let dialog: HTMLDialogElement;
  $effect(() => dialog.showModal());

  // `closedby` would close it on the rest of a double click too, which nothing can prevent.
  let wasPressedOutside = false;
  function isOutside({ target, x, y }: MouseEvent) {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  }
</script>

<dialog
  bind:this={dialog}
  aria-label={title}
  onpointerdown={(event) => (wasPressedOutside = isOutside(event))}
  onclick={(event) => wasPressedOutside && isOutside(event) && dialog.close()}
  style:--width="{width}px"
  {onclose}
>
  <header>
    <h2>{title}</h2>
    <Button
      about={{ label: text.close, hint: text.close }}
      icon="close"
      bare
      onclick={() => dialog.close()}
    />
  </header>
  {@render children()}
</dialog>

<style>
  dialog {
    width: min(var(--width), 100vw - 32px);
    max-height: calc(100dvh - 64px);
    margin-top: 40px;
    padding: 0 22px 22px;
    border: 0;
    border-radius: 16px;
    box-shadow: var(--shadow);
    color: var(--ink);
    font: 1rem/1.4 var(--sans);
    background: var(--paper);
  }
  dialog::backdrop {
    background: #1c203059;
  }
  header {
    position: sticky;
    top: 0;
    z-index: 1;
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 14px 0 8px;
    background: var(--paper);
  }
  h2 {
    font-size: 17px;
    overflow-wrap: anywhere;
  }
  /* Why something was not done must be seen from wherever it was asked for. */
  dialog > :global([role="alert"]) {
    position: sticky;
    top: 52px;
    z-index: 1;
    margin-bottom: 6px;
  }
  @media (max-width: 700px) {
    dialog {
      width: calc(100vw - 12px);
      max-width: none;
      max-height: calc(100dvh - 12px);
      margin-top: 6px;
      padding: 0 14px 14px;
    }
  }
</style>
