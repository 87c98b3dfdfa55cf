<!--
  Asks once more, since what it deletes cannot be brought back. The first button keeps its place
  and the focus, so that no repeat of a click or a key can reach the second.
-->
<script lang="ts">
  import { text } from "../text";
  import type { Described } from "../text/described";
  import Button from "../ui/Button.svelte";

  let { about, bare, onconfirm }: { about: Described; bare?: boolean; onconfirm: () => void } =
    $props();

  let isAsking = $state(false);
  let pair: HTMLElement;

  function giveUpOutside({ target }: Event) {
    if (!pair.contains(target as Node)) isAsking = false;
  }

  function confirm() {
    isAsking = false;
    onconfirm();
  }
</script>

<svelte:document onpointerdown={giveUpOutside} onfocusin={giveUpOutside} />

<span bind:this={pair}>
  <Button {about} {bare} icon="trash" aria-expanded={isAsking} onclick={() => (isAsking = true)} />
  {#if isAsking}
    <button class="button note bad" onclick={confirm}>{text.runs.confirmDelete}</button>
  {/if}
</span>

<style>
  span {
    position: relative;
    display: inline-flex;
    vertical-align: middle;
  }
  .note {
    position: absolute;
    right: calc(100% + 8px);
    white-space: nowrap;
  }
</style>
