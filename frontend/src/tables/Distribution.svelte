<!-- A column's small histogram, with its range or its commonest values. -->
<script lang="ts">
  import type { Column } from "../api/types";
  import { text } from "../text";
  import { amount } from "../text/format";
  import { spreadAs } from "./choices";

  let { column, kind }: { column: Column; kind: Column["kind"] } = $props();

  const BARS = 16;
  const MS_A_DAY = 86_400_000;

  const spread = $derived(kind === "category" || kind === "text" ? null : spreadAs(column, kind));
  const commonest = $derived(
    column.levels
      .map((level, index) => ({ level, rows: column.counts[index] }))
      .sort((a, b) => b.rows - a.rows)
      .slice(0, BARS),
  );
  // A few whole numbers would fall unevenly into the bins.
  const isFew = $derived(column.kind === "number" && column.distinct <= 2 * BARS);
  const bars = $derived(
    !spread ? commonest.map(({ rows }) => rows) : isFew ? column.counts : spread.histogram,
  );
  const tallest = $derived(Math.max(...bars));

  function written(value: number) {
    if (spread!.kind === "number") return amount(value);
    const moment = new Date(Math.round(value * MS_A_DAY)).toISOString();
    return spread!.date_parts.includes("elapsed") ? moment.slice(0, 10) : moment.slice(11, 16);
  }

  const caption = $derived(
    spread
      ? text.tables.range(written(spread.low), written(spread.high))
      : text.tables.levels(
          column.distinct,
          commonest.map(({ level }) => level),
        ),
  );
</script>

<div>
  <svg
    viewBox="0 0 {Math.max(bars.length, BARS / 2)} 1"
    preserveAspectRatio="none"
    aria-hidden="true"
  >
    {#each bars as rows, index (index)}
      {const height = $derived(rows && Math.max(0.06, rows / tallest))}
      <rect x={index} y={1 - height} width="0.82" {height} />
    {/each}
  </svg>
  <span class="caption" title={caption}>{caption}</span>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 10px;
  }
  svg {
    flex: none;
    width: 96px;
    height: 20px;
    fill: var(--accent);
    opacity: 0.65;
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
