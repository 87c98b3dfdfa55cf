<!-- The score against one setting, with the interval of each mean. Its values are evenly apart. -->
<script lang="ts">
  import type { Axis } from "../api/types";
  import { settingName, valueText } from "../compare/naming";
  import { text } from "../text";
  import { labelStride, pickable, type Picking } from "./picking";
  import { heightScale } from "./scores";

  let { axis, ...picking }: Picking & { axis: Axis } = $props();

  const [LEFT, TOP, HEIGHT, BOTTOM] = [52, 22, 220, 22];
  const LETTER_WIDTH = 6.5;

  let width = $state(0);

  const { cells, measure } = $derived(picking);
  const labels = $derived(axis.values.map((value) => valueText(value, axis.path)));
  const step = $derived((width - LEFT) / labels.length);
  const room = $derived(10 + LETTER_WIDTH * Math.max(...labels.map(({ length }) => length)));
  const scale = $derived(heightScale(cells, measure));
  const x = (group: number) => LEFT + (group + 0.5) * step;
  const y = (score: number) => TOP + HEIGHT * (1 - scale.share(score));
  /** It has a gap where a value has no score. */
  const line = $derived(
    labels.map((_, group) => {
      const score = cells[group]?.[measure];
      return score ? `${cells[group - 1]?.[measure] ? "L" : "M"}${x(group)} ${y(score.mean)}` : "";
    }),
  );
</script>

<div class="plot" bind:clientWidth={width}>
  <svg class="figure" width="100%" height={TOP + HEIGHT + BOTTOM} aria-hidden="true">
    {#if width}
      {#each scale.ticks as { value, label } (value)}
        <path class="rule" d="M{LEFT} {y(value)}H{width}" />
        <text x={LEFT - 6} y={y(value) + 4} text-anchor="end">{label}</text>
      {/each}
      <path class="line" d={line.join("")} />
      {#each labels as label, group (group)}
        {const score = $derived(cells[group]?.[measure])}
        {#if group % labelStride(step, room) === 0 && x(group) + room / 2 <= width + 5}
          <text x={x(group)} y={TOP + HEIGHT + 17} text-anchor="middle">{label}</text>
        {/if}
        {#if score?.low != null && score.high != null}
          <path class="interval" d="M{x(group)} {y(score.low)}V{y(score.high)}" />
        {/if}
        {#if score}<circle cx={x(group)} cy={y(score.mean)} r={Math.min(3.5, step / 2)} />{/if}
        {#if cells[group]?.diverged}
          <text class="diverged" x={x(group)} y={TOP - 8} text-anchor="middle">×</text>
        {/if}
      {/each}
    {/if}
  </svg>
  <div role="group" aria-label={text.map.grid[measure]} style:inset="0 0 {BOTTOM}px {LEFT}px">
    {#each labels as _, group (group)}
      <button {...pickable(picking, group, labels.length)}></button>
    {/each}
  </div>
</div>
<p class="caption">
  {settingName(axis.path)}&nbsp;→ &emsp;
  {picking.sweep.groups[0].runs.length > 1 ? text.map.intervals : text.map.oneSeed}
  {#if cells.some((cell) => cell?.diverged)}{text.map.crosses}{/if}
</p>

<style>
  .plot {
    position: relative;
  }
  svg {
    display: block;
  }
  text {
    fill: var(--soft-ink);
    font-size: 11px;
  }
  .diverged {
    fill: var(--bad);
    font-size: 15px;
  }
  path {
    fill: none;
    stroke: var(--accent);
  }
  .rule {
    stroke: var(--line);
  }
  .line {
    stroke-width: 1.5;
  }
  .interval {
    stroke-width: 5;
    opacity: 0.3;
  }
  circle {
    fill: var(--accent);
  }
  [role="group"] {
    position: absolute;
    display: flex;
  }
  button {
    flex: 1;
    min-width: 0;
    border-radius: 4px;
  }
  button[aria-current="true"] {
    background: color-mix(in srgb, var(--accent) 10%, transparent);
  }
</style>
