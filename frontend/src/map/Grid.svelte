<!-- A cell for each pair of values: its score as a shade, or its boundary. -->
<script lang="ts">
  import type { Axis, Thumbnail } from "../api/types";
  import { settingName, valueText } from "../compare/naming";
  import { paintSurface } from "../result/surface";
  import { text } from "../text";
  import { labelStride, pickable, type Picking } from "./picking";
  import { scaleOf, scoreText, standIn } from "./scores";

  interface Props extends Picking {
    axes: Axis[];
    /** By run. Null shows the scores. */
    pictures: ReadonlyMap<string, Thumbnail | null> | null;
  }
  let { axes, pictures, ...picking }: Props = $props();

  const LETTER_WIDTH = 6.5;
  const LONGEST_LABEL = 14;
  const WIDTH_FOR_A_SCORE = 50;
  const HEIGHT_FOR_A_VERDICT = 36;
  /** What the dialog needs above and below the cells. */
  const HEIGHT_AROUND = 330;

  const words = text.map;

  let width = $state(0);
  let innerHeight = $state(0);

  const { sweep, cells, measure } = $derived(picking);
  const [down, across] = $derived(
    axes.map(({ path, values }) => values.map((value) => valueText(value, path))),
  );
  const roomFor = (labels: string[]) =>
    8 + LETTER_WIDTH * Math.min(LONGEST_LABEL, Math.max(...labels.map(({ length }) => length)));
  const fullWidth = $derived(Math.max(1, (width - roomFor(down)) / across.length));
  const cellWidth = $derived(pictures ? Math.min(fullWidth, 96) : fullWidth);
  const cellHeight = $derived(
    pictures ? cellWidth : Math.max(18, Math.min(64, (innerHeight - HEIGHT_AROUND) / down.length)),
  );
  const scale = $derived(scaleOf(cells, measure));
  const isRunning = $derived(sweep.status === "running");
</script>

<svelte:window bind:innerHeight />

<div bind:clientWidth={width}>
  <p class="caption">
    {settingName(axes[0].path)}&nbsp;↓ &emsp; {settingName(axes[1].path)}&nbsp;→
  </p>
  {#if width}
    <div
      class="grid figure"
      role="group"
      aria-label={words.grid[pictures ? "boundary" : measure]}
      style:grid-template-columns="{roomFor(down)}px repeat({across.length}, {cellWidth}px)"
      style:grid-auto-rows="{cellHeight}px"
    >
      {const stride = $derived(Math.min(across.length, labelStride(cellWidth, roomFor(across))))}
      {#each across as label, column (column)}
        {#if column % stride === 0 && column + stride <= across.length}
          <span
            class={["caption", { centred: stride === 1 }]}
            style:grid-area="1 / {column + 2} / auto / span {stride}"
            title={label}
          >
            {label}
          </span>
        {/if}
      {/each}
      {#each down as label, row (row)}
        {#if row % labelStride(cellHeight, 15) === 0}
          <span class="caption down" style:grid-area="{row + 2} / 1" title={label}>{label}</span>
        {/if}
      {/each}
      {#each sweep.groups as { verdict }, group (group)}
        {const cell = $derived(cells[group])}
        {const like = $derived(cell ?? (isRunning ? standIn(cells, across.length, group) : null))}
        {const score = $derived(like?.[measure]?.mean)}
        {const picture = $derived(cell?.finished ? pictures?.get(cell.run) : null)}
        {const strength = $derived(score === undefined || pictures ? null : scale?.strength(score))}
        <button
          {...pickable(picking, group, across.length)}
          class={{ diverged: cell?.diverged, toCome: !cell, deep: (strength ?? 0) > 0.62 }}
          style:grid-area="{Math.floor(group / across.length) + 2} / {(group % across.length) + 2}"
          style:--shade={strength == null ? null : `${8 + 92 * strength}%`}
        >
          {#if picture}
            <canvas
              width="64"
              height="64"
              {@attach (canvas) => paintSurface(canvas, picture, picture.labels)}
            ></canvas>
          {:else if cell && !cell.finished}
            ×
          {:else if cell && score !== undefined && !pictures && cellWidth >= WIDTH_FOR_A_SCORE}
            {scoreText(measure, score)}
            {#if verdict && cellHeight >= HEIGHT_FOR_A_VERDICT}
              <small>{text.compare.verdicts[verdict]}</small>
            {/if}
          {/if}
        </button>
      {/each}
    </div>
  {/if}
  <p class="caption key">
    {#if scale && !pictures}
      <span>
        {words.worse(scoreText(measure, scale.worst))}<i class="shades"></i>{words.better(
          scoreText(measure, scale.best),
        )}
      </span>
    {/if}
    {#if cells.some((cell) => cell?.diverged)}
      <span><i class="diverged"></i>{text.player.status.diverged}</span>
    {/if}
    {#if sweep.groups[0].runs.length === 1}<span>{words.oneSeed}</span>{/if}
  </p>
</div>

<style>
  .grid {
    display: grid;
    grid-template-rows: 18px;
  }
  .grid span {
    align-self: center;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .centred {
    text-align: center;
  }
  .down {
    padding-right: 5px;
    text-align: end;
  }
  button {
    position: relative;
    min-width: 0;
    margin: 0 1px 1px 0;
    overflow: hidden;
    border-radius: 2px;
    background-color: color-mix(in srgb, var(--accent) var(--shade, 0%), var(--ground));
    font-size: 11px;
    line-height: 1.2;
  }
  .deep {
    color: var(--paper);
  }
  .toCome {
    opacity: 0.55;
  }
  .diverged {
    background-image: repeating-linear-gradient(135deg, #d8584f66 0 2px, transparent 2px 6px);
  }
  button[aria-current="true"] {
    z-index: 0;
    outline: 2px solid var(--ink);
    outline-offset: -1px;
  }
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  small {
    display: block;
  }
  .key {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 18px;
    margin-top: 6px;
  }
  i {
    display: inline-block;
    width: 14px;
    height: 10px;
    margin-right: 6px;
    border-radius: 2px;
  }
  .shades {
    width: 80px;
    margin-left: 6px;
    background: linear-gradient(90deg, var(--accent-wash), var(--accent));
  }
</style>
