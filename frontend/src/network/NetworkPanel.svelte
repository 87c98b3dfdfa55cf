<script lang="ts">
  import { untrack } from "svelte";
  import HandStrip from "../by-hand/HandStrip.svelte";
  import StarterOffer from "../data/StarterOffer.svelte";
  import WalkStrip from "../example/WalkStrip.svelte";
  import CodePane from "../exchange/CodePane.svelte";
  import Health from "../inside/Health.svelte";
  import Parameters from "../inside/Parameters.svelte";
  import Landscape from "../landscape/Landscape.svelte";
  import Space from "../space/Space.svelte";
  import { NETWORK_TABS, panes } from "../state/panes.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { followLessons } from "../teaching/lesson-views.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import ClassLegend from "./ClassLegend.svelte";
  import ColourScale from "./ColourScale.svelte";
  import { Drawing, provideDrawing } from "./drawing.svelte";
  import { Editor, provideEditor } from "./editor.svelte";
  import { isTable } from "./looks";
  import Palette from "./Palette.svelte";
  import SpecEditor from "./SpecEditor.svelte";
  import SpecNotes from "./SpecNotes.svelte";
  import Stage from "./Stage.svelte";
  import UndoButtons from "./UndoButtons.svelte";
  import WidthsBox from "./WidthsBox.svelte";

  /** The width at which the picture need not shrink, for the page to share out its room by. */
  let { needed = $bindable() }: { needed: number } = $props();

  const TAIL = 30;

  const playground = usePlayground();
  const editor = provideEditor(new Editor(playground));
  const drawing = provideDrawing(new Drawing(editor));
  const words = text.network;

  const tab = $derived(panes.network);
  let showsCode = $state(false);

  $effect(() => {
    drawing.tail = panes.isStacked || showsCode ? 0 : TAIL;
    drawing.isEnlarged = panes.isPresenting;
    needed = drawing.needed;
  });

  const { walkthrough: walk, player } = playground;
  /** A generated set's first point may be at the very middle, where the inputs count for nothing. */
  function followOne() {
    const { data } = playground.spec;
    const usual = "samples" in data && "features" in data ? Math.floor(data.samples / 3) : 0;
    walk.open({ split: "val", index: player.viewer.example || usual });
  }
  $effect(() => void (walk.example && (panes.network = "picture")));
  // Other data has other rows, and its network other units.
  const data = $derived(JSON.stringify(playground.inspection.spec.data));
  function putAway() {
    walk.close();
    [player.viewer.example, editor.opened] = [0, null];
  }
  $effect(() => void (data && untrack(putAway)));

  followLessons(editor);
</script>

<section aria-label={words.title}>
  <header>
    <Tabs
      names={[...NETWORK_TABS]}
      words={words.tabs}
      chosen={tab}
      onchoose={(name) => (panes.network = name)}
    />
    <div class="size">
      {#if playground.shows("layers") && !panes.isPresenting}<WidthsBox />{/if}
      <span></span>
      <UndoButtons />
      <Button
        about={text.code.open}
        icon="code"
        aria-pressed={showsCode}
        onclick={() => (showsCode = !showsCode)}
      />
    </div>
  </header>
  <div class={["views", { split: showsCode, flush: tab === "picture" && drawing.tail }]}>
    {#if tab === "picture"}
      <Stage />
    {:else if tab === "space" || tab === "landscape"}
      <div class="plot" role="group" aria-label={words.tabs[tab].label}>
        {#if tab === "space"}<Space />{:else}<Landscape />{/if}
      </div>
    {:else}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <div class="table" role="group" aria-label={words.tabs[tab].label} tabindex="0">
        <div data-picture={tab}>
          {#if tab === "health"}<Health />{:else}<Parameters />{/if}
        </div>
      </div>
    {/if}
    {#if showsCode}<CodePane />{/if}
  </div>
  <footer>
    {#if tab === "picture" && walk.example}
      <WalkStrip />
    {:else if tab === "picture"}
      {#if playground.shows("layers")}<Palette />{/if}
      <Button
        about={text.example.open}
        icon="route"
        small
        disabled={!playground.handEdits.isPossible}
        data-follows
        onclick={followOne}
      />
      {#if isTable(playground.inspection)}<ClassLegend />{/if}
      <ColourScale />
    {:else}
      <p class="caption">{words.tabs[tab].hint}</p>
    {/if}
  </footer>
  <HandStrip />
  <StarterOffer />
  <SpecNotes />
  {#if panes.showsJson}<SpecEditor />{/if}
</section>

<style>
  section {
    --margin: 10px;
    display: flex;
    flex-direction: column;
    gap: 6px;
    min-width: 0;
    padding: 8px var(--margin);
    overflow: hidden auto;
    container-type: inline-size;
  }
  header,
  footer,
  .size {
    display: flex;
    align-items: center;
  }
  header,
  footer {
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 4px 10px;
  }
  .size {
    flex: 1 1 270px;
    min-width: 0;
  }
  .size:not(:has(:global(input))) {
    flex-basis: auto;
  }
  .size span {
    flex: 1;
  }
  .views {
    display: flex;
    flex: 1 0 var(--least-stage, 290px);
    gap: 12px;
    min-height: 0;
  }
  .flush {
    margin-right: calc(-1 * var(--margin));
  }
  .plot {
    display: flex;
    flex: 1 1 0;
    min-width: 0;
  }
  .table {
    flex: 1 1 0;
    overflow-y: auto;
    contain: size;
  }
  .table:has(:global(.nothing)) {
    display: grid;
  }
  @container (max-width: 560px) {
    .views.split {
      display: grid;
      flex-basis: 640px;
      grid-template: 1fr 1fr / minmax(0, 1fr);
    }
  }
</style>
