<!-- Each path's own loss at its mark, and in the picture's corner what the shades mean. -->
<script lang="ts">
  import type { Race } from "../api/types";
  import { text } from "../text";
  import { figure } from "../text/format";
  import { groundColour } from "./paint";
  import type { Relief } from "./relief";
  import type { Trail } from "./trails";

  interface Props {
    relief: Relief;
    trails: Trail[];
    marks: number[];
    rivals?: Race["rivals"];
  }
  let { relief, trails, marks, rivals }: Props = $props();

  const words = text.landscape;
</script>

<ul class="figure">
  {#each trails as { name, colour, epochs, losses }, at (name)}
    {const mark = $derived(Math.floor(marks[at]))}
    <li>
      <i class="swatch" style:background={colour}></i><b>{name}</b>
      <span>{rivals ? words.rate(rivals[at].lr) : words.epoch(epochs[mark])}</span>
      {rivals?.[at].diverged && mark === epochs.length - 1
        ? words.diverged
        : words.loss(figure(losses[mark]))}
    </li>
  {/each}
  <li class="scale caption" title={words.scale}>
    {words.loss(figure(relief.low))}
    <i style:background="linear-gradient(90deg, {[1, 0].map(groundColour)})"></i>
    {figure(relief.high)}
  </li>
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 18px;
    font-size: 12px;
    white-space: nowrap;
  }
  li {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  /* Else the lines would break anew as the losses change. */
  @container (width < 730px) {
    ul {
      display: grid;
    }
  }
  b {
    font-weight: 600;
  }
  span {
    color: var(--soft-ink);
  }
  .swatch {
    margin: 0;
    border-radius: 50%;
  }
  .scale {
    position: absolute;
    top: 6px;
    right: 6px;
    padding: 1px 8px;
    border-radius: 7px;
    background: var(--paper);
  }
  .scale i {
    width: 48px;
    height: 8px;
    border-radius: 4px;
    outline: 1px solid var(--line);
  }
</style>
