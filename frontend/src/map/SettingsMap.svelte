<!-- A sweep's scores over one setting or two, with what the pointed group came to. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Axis, Sweep } from "../api/types";
  import { groupName } from "../compare/naming";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Failure from "../ui/Failure.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import Grid from "./Grid.svelte";
  import Profile from "./Profile.svelte";
  import { cellText, scaleOf, type Cells, type Measure } from "./scores";
  import { Thumbnails } from "./thumbnails.svelte";

  interface Props {
    sweep: Sweep;
    axes: Axis[];
    cells: Cells;
    onopen: (run: string) => void;
  }
  let { sweep, axes, cells, onopen }: Props = $props();

  const words = text.map;
  const thumbnails = new Thumbnails();

  let shown = $state<Measure | "boundary">(untrack(() => sweep.by));
  let pointed = $state<number | null>(null);

  const measure = $derived(shown === "boundary" ? "loss" : shown);
  const tabs = $derived([
    "loss" as const,
    ...(sweep.has_accuracy || cells.some((cell) => cell?.accuracy) ? ["accuracy" as const] : []),
    ...(cells.some((cell) => cell?.has_thumbnail) && axes.length === 2
      ? ["boundary" as const]
      : []),
  ]);
  const scale = $derived(scaleOf(cells, measure));
  /** Until one is pointed at, the group that was judged best, or has the best score so far. */
  const chosen = $derived.by(() => {
    const judged = sweep.groups.findIndex(({ verdict }) => verdict === "best");
    const leading = cells.findIndex((cell) => scale && cell?.[measure]?.mean === scale.best);
    return pointed ?? (judged < 0 ? Math.max(0, leading) : judged);
  });
  const open = (group: number) => onopen(cells[group]?.run ?? sweep.groups[group].runs[0]);

  $effect(() => {
    const wanted = shown === "boundary" ? cells : [];
    const runs = wanted.flatMap((cell) => (cell?.has_thumbnail ? cell.run : []));
    untrack(() => thumbnails.want(runs));
  });
  $effect(() => thumbnails.close);
</script>

<section>
  <header>
    <Tabs names={tabs} words={words.shown} chosen={shown} onchoose={(name) => (shown = name)} />
    <p data-testid="pointed-cell">
      <b>{groupName(sweep.groups[chosen].values)}</b>
      <span class="figure">{cellText(cells[chosen])}</span>
    </p>
    <Button about={words.open} icon="eye" onclick={() => open(chosen)} />
  </header>
  <Failure attempts={thumbnails.attempts} />
  {const shared = $derived({ sweep, cells, measure, chosen, onopen: open })}
  {#if axes.length === 2}
    {const pictures = $derived(shown === "boundary" ? thumbnails.byRun : null)}
    <Grid {...shared} {axes} {pictures} onpoint={(group) => (pointed = group)} />
  {:else}
    <Profile {...shared} axis={axes[0]} onpoint={(group) => (pointed = group)} />
  {/if}
</section>

<style>
  section {
    container-type: inline-size;
    flex: 1 1 420px;
    min-width: 0;
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 4px 12px;
    margin-bottom: 6px;
  }
  /* Wide enough to seldom wrap, which would move the cells under the pointer. */
  p {
    display: grid;
    flex: 1 1 100%;
    order: 1;
    min-width: 0;
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  @container (min-width: 700px) {
    p {
      flex-basis: 0;
      order: 0;
    }
  }
  b {
    font-weight: 600;
  }
</style>
