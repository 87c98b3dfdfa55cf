<!-- A card that a button opens beside itself. What it holds exists only while it is open. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    width?: number;
    /** The button, which must be given these attributes. */
    opener: Snippet<[{ popovertarget: string }]>;
    children: Snippet<[close: () => void]>;
  }
  let { width = 290, opener, children }: Props = $props();

  const MARGIN = 8;

  const id = $props.id();
  let card: HTMLElement;
  let anchor = $state.raw<DOMRect>();
  let height = $state(0);
  let innerWidth = $state(0);
  let innerHeight = $state(0);

  const within = (wanted: number, room: number) =>
    Math.max(MARGIN, Math.min(wanted, room - MARGIN));
  const top = $derived.by(() => {
    if (!anchor) return 0;
    const goesAbove = anchor.bottom + height + MARGIN > innerHeight && anchor.top > height + MARGIN;
    return goesAbove ? anchor.top - height - 4 : within(anchor.bottom + 4, innerHeight - height);
  });

  function follow({ newState }: ToggleEvent) {
    const button = document.querySelector(`[popovertarget="${id}"]`);
    anchor = newState === "open" ? button?.getBoundingClientRect() : undefined;
  }
</script>

<svelte:window bind:innerWidth bind:innerHeight />

{@render opener({ popovertarget: id })}
<div
  {id}
  popover
  data-no-drag
  bind:this={card}
  bind:offsetHeight={height}
  style:width="{width}px"
  style:left="{within(anchor?.left ?? 0, innerWidth - width)}px"
  style:top="{top}px"
  onbeforetoggle={follow}
>
  {#if anchor}{@render children(() => card.hidePopover())}{/if}
</div>

<style>
  div {
    --control-width: 136px;
    max-width: calc(100vw - 16px);
    max-height: calc(100dvh - 16px);
    margin: 0;
    padding: 12px 14px;
    border: 0;
    border-radius: 12px;
    box-shadow: var(--shadow);
    color: var(--ink);
    background: var(--paper);
    font: 1rem/1.4 var(--sans);
    text-align: start;
    white-space: normal;
    cursor: auto;
    user-select: text;
  }
  div:popover-open {
    display: grid;
    gap: 6px;
  }
</style>
