<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Described } from "../text/described";
  import Button from "./Button.svelte";

  let { about, bare, children }: { about: Described; bare?: boolean; children: Snippet } = $props();

  const id = $props.id();
  let opener = $state.raw<DOMRect>();
  let height = $state(0);
  let innerWidth = $state(0);
  let innerHeight = $state(0);

  const WIDTH = 290;
  const MARGIN = 8;
  const within = (wanted: number, room: number) =>
    Math.max(MARGIN, Math.min(wanted, room - MARGIN));
</script>

<svelte:window bind:innerWidth bind:innerHeight />

<Button
  {about}
  {bare}
  icon="sliders"
  popovertarget={id}
  onclick={(event) => (opener = event.currentTarget.getBoundingClientRect())}
/>
<div
  {id}
  popover
  data-no-drag
  bind:offsetHeight={height}
  style:width="{WIDTH}px"
  style:left="{within(opener?.left ?? 0, innerWidth - WIDTH)}px"
  style:top="{within((opener?.bottom ?? 0) + 4, innerHeight - height)}px"
>
  {#if opener}{@render children()}{/if}
</div>

<style>
  div {
    --control-width: 136px;
    max-height: calc(100dvh - 16px);
    margin: 0;
    padding: 12px 14px;
    border: 0;
    border-radius: 12px;
    box-shadow: var(--shadow);
    color: var(--ink);
    background: var(--paper);
    font-size: 13px;
    text-align: start;
    cursor: auto;
  }
  div:popover-open {
    display: grid;
    gap: 6px;
  }
</style>
