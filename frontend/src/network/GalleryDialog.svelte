<!-- All the units of a wide layer, the most telling first. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { api } from "../api/client";
  import type { Gallery } from "../api/types";
  import { Attempts } from "../state/attempts.svelte";
  import { hover } from "../state/hover.svelte";
  import { oneAtATime } from "../state/one-at-a-time";
  import { text } from "../text";
  import Dialog from "../ui/Dialog.svelte";
  import Failure from "../ui/Failure.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import { stepsOf } from "./columns";
  import { useDrawing, type Placed } from "./drawing.svelte";
  import { useEditor } from "./editor.svelte";
  import { unitNames } from "./looks";
  import { columnTitle } from "./names";
  import { unitName } from "./unit-facts";
  import UnitFace from "./UnitFace.svelte";

  let { column }: { column: Placed } = $props();

  const AT_ONCE = 512;

  const editor = useEditor();
  const drawing = useDrawing();
  const { playground } = editor;
  const { player } = playground;
  const words = text.inside;

  const isOfPixels = $derived(drawing.sceneOf(column, column.key)?.tiles.kind === "change");
  let view = $state<"change" | "weights">("change");
  let start = $state(0);
  let gallery = $state.raw<Gallery>();

  const load = oneAtATime(async () => {
    if (!player.live) return;
    const layer = isOfPixels ? column.key : stepsOf(column).at(-1)!;
    const question = { layer, start, epoch: player.viewer.moment, as_change: view === "change" };
    gallery = await attempts.make(api.units(player.live.run.id, question));
  });
  const attempts = new Attempts(load);
  const status = $derived(player.live?.run.status);
  $effect(() => {
    void [view, start, status];
    untrack(load);
  });
  $effect(() => attempts.close);

  const nameOf = (unit: number) => unitName(column.key, unit, playground.inspection);
</script>

<Dialog
  title={columnTitle(column, drawing.columns)}
  width={1160}
  onclose={() => (editor.gallery = null)}
>
  <header>
    {#if isOfPixels}<Tabs
        names={["change", "weights"]}
        words={words.galleries}
        chosen={view}
        onchoose={(name) => (view = name)}
      />{/if}
    {#if gallery}
      <p class="caption">
        {words.gallery(start + 1, start + gallery.units.length, column.units)}
        {words.galleryOf[gallery.tiles.kind as keyof typeof words.galleryOf]}
      </p>
    {/if}
    {#if start}<button class="button link" onclick={() => (start -= AT_ONCE)}>
        {words.moreTelling}
      </button>{/if}
    {#if start + AT_ONCE < column.units}<button
        class="button link"
        onclick={() => (start += AT_ONCE)}
      >
        {words.lessTelling}
      </button>{/if}
  </header>
  <Failure {attempts} />
  {#if gallery}
    {const { tiles, units } = $derived(gallery)}
    {const names = $derived(unitNames(column.key, playground.inspection))}
    <ul class={{ small: tiles.kind === "profile" && !names.length }}>
      {#each units as unit, index (index)}
        <li
          {...hover.on(() => ({
            title: nameOf(unit),
            lines: [words.tiles[tiles.kind]],
            picture: { tiles, index },
          }))}
        >
          <div><UnitFace {tiles} {index} /></div>
          <span class="caption figure" title={nameOf(unit)}>{names[unit] ?? unit}</span>
        </li>
      {/each}
    </ul>
  {:else if !attempts.problem}
    <p class="nothing">{text.loading}</p>
  {/if}
</Dialog>

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 12px;
    margin-bottom: 10px;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(64px, 1fr));
    gap: 3px 5px;
  }
  .small {
    grid-template-columns: repeat(auto-fill, minmax(36px, 1fr));
  }
  div {
    aspect-ratio: 1;
    overflow: hidden;
    border-radius: 7px;
    outline: 1px solid var(--line);
  }
  span {
    display: block;
    overflow: hidden;
    font-size: 10px;
    text-align: center;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
