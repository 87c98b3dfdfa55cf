<script lang="ts">
  import type { Spaces } from "../api/types";
  import { classColour, css } from "../result/colours";
  import { text } from "../text";
  import { amount } from "../text/format";
  import { rangeOf, shade } from "./colours";

  let { spaces }: { spaces: Spaces } = $props();

  const MOST_CLASSES = 10;
</script>

<ul class="caption figure">
  {#if spaces.classes}
    {#each spaces.classes.slice(0, MOST_CLASSES) as label, index (index)}
      <li><i class="swatch" style:background={css(classColour(index))}></i>{label}</li>
    {/each}
    {#if spaces.classes.length > MOST_CLASSES}<li>…</li>{/if}
  {:else}
    {const [low, high] = $derived(rangeOf(spaces))}
    <li>{text.space.target}</li>
    <li>{amount(low, 3)}</li>
    <li class="scale" style:background="linear-gradient(90deg, {[-1, 0, 1].map(shade)})"></li>
    <li>{amount(high, 3)}</li>
  {/if}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 8px;
  }
  li {
    max-width: 110px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .swatch {
    margin-right: 3px;
    border-radius: 50%;
    vertical-align: -1px;
  }
  .scale {
    width: 64px;
    height: 8px;
    border-radius: 4px;
  }
</style>
