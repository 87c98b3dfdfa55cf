<!-- A chart with both axes from 0 to 1. Its children draw from 0 to 100, with y upwards. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Described } from "../text/described";

  interface Props {
    about: Described;
    x: string;
    y: string;
    /** The pointer is dragged to this place, and let go. */
    ondrag: (x: number, y: number) => void;
    ondrop: () => void;
    children: Snippet;
  }
  let { about, x, y, ondrag, ondrop, children }: Props = $props();

  let frame: SVGRectElement;
  function drag(event: PointerEvent & { currentTarget: Element }) {
    if (event.type === "pointerdown" && event.button === 0)
      event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { left, bottom, width, height } = frame.getBoundingClientRect();
    ondrag((event.clientX - left) / width, (bottom - event.clientY) / height);
  }
</script>

<figure title={about.hint}>
  <figcaption>{about.label}</figcaption>
  <svg
    viewBox="-16 -4 122 114"
    role="img"
    aria-label={about.label}
    onpointerdown={drag}
    onpointermove={drag}
    onlostpointercapture={ondrop}
  >
    <rect width="100" height="100" rx="2" bind:this={frame} />
    {#each [0, 1] as end (end)}
      <text x={100 * end} y="108">{end}</text>
      <text x="-6" y={102 - 100 * end}>{end}</text>
    {/each}
    <text transform="translate(-6 50) rotate(-90)">{y}</text>
    <g transform="matrix(1 0 0 -1 0 100)">{@render children()}</g>
  </svg>
  <p class="caption">{x}</p>
</figure>

<style>
  figure {
    display: grid;
    grid-row: span 3;
    grid-template: subgrid / minmax(0, 1fr);
    gap: 0;
    margin: 0;
    text-align: center;
    overflow-wrap: anywhere;
  }
  figcaption {
    align-self: end;
    font-weight: 600;
  }
  svg {
    display: block;
    width: 100%;
    max-height: 179px;
    cursor: crosshair;
    touch-action: none;
    user-select: none;
  }
  rect {
    fill: var(--ground);
  }
  text {
    fill: var(--soft-ink);
    font-size: 7px;
    text-anchor: middle;
  }
</style>
