<!-- A plot, as a rule the largest square that fits, with numbers along two sides. Its canvases lie on one another. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { along, type Frame } from "./scatter";
  import { lettersOf, ticksOf } from "./ticks";

  interface Props {
    frame: Frame;
    label: string;
    /** Its width. */
    side: number;
    /** Where it is bound, the plot takes all the room, and is no square. */
    height?: number;
    children: Snippet;
  }
  let { frame, label, side = $bindable(), height = $bindable(), children }: Props = $props();

  const fills = height !== undefined;
  const across = $derived(ticksOf(frame.x, side));
  const up = $derived(ticksOf(frame.y));
</script>

<div
  class={["plot", { fills }]}
  role="img"
  aria-label={label}
  style:--letters={lettersOf(up)}
  bind:clientWidth={side}
  bind:clientHeight={height}
>
  {@render children()}
  {#each across as { value, label } (value)}
    <span class="x caption" style:left="{100 * along(value, frame.x)}%">{label}</span>
  {/each}
  {#each up as { value, label } (value)}
    <span class="y caption" style:bottom="{100 * along(value, frame.y)}%">{label}</span>
  {/each}
</div>

<style>
  .plot {
    position: relative;
    width: min(100cqw - 8px - var(--letters) * 6.5px, 100cqh - 18px);
    margin: 1px 0 0 1px;
    aspect-ratio: 1;
    border-radius: 10px;
    outline: 1px solid var(--line);
  }
  .fills {
    width: calc(100cqw - 8px - var(--letters) * 6.5px);
    height: calc(100cqh - 18px);
    aspect-ratio: auto;
  }
  .plot > :global(:is(canvas, svg)) {
    position: absolute;
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
  span {
    position: absolute;
    font-size: 10px;
    white-space: nowrap;
  }
  .x {
    top: 100%;
    translate: -50% 2px;
  }
  .y {
    left: 100%;
    translate: 4px 50%;
  }
</style>
