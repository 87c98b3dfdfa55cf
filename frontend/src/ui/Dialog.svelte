<script lang="ts">
  import type { Snippet } from "svelte";
  import { text } from "../text";
  import Button from "./Button.svelte";

  let { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } =
    $props();

  let dialog: HTMLDialogElement;
  $effect(() => dialog.showModal());
</script>

<dialog bind:this={dialog} aria-label={title} closedby="any" {onclose}>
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
    width: min(1040px, 100vw - 32px);
    max-height: calc(100dvh - 64px);
    margin-top: 40px;
    padding: 0 22px 22px;
    border: 0;
    border-radius: 16px;
    box-shadow: var(--shadow);
    color: inherit;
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
  }
</style>
