<script lang="ts">
  import CodePane from "../exchange/CodePane.svelte";
  import Health from "../inside/Health.svelte";
  import Parameters from "../inside/Parameters.svelte";
  import Landscape from "../landscape/Landscape.svelte";
  import Space from "../space/Space.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import DoctorStrip from "../teaching/DoctorStrip.svelte";
  import LessonStrip from "../teaching/LessonStrip.svelte";
  import { text, translate } from "../text";
  import Button from "../ui/Button.svelte";
  import SaveImage from "../ui/SaveImage.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import { collapsedFormula } from "./collapsed";
  import { Editor, provideEditor } from "./editor.svelte";
  import Palette from "./Palette.svelte";
  import { refusalText } from "./refusal";
  import SpecEditor from "./SpecEditor.svelte";
  import Stage from "./Stage.svelte";
  import WidthsBox from "./WidthsBox.svelte";

  const playground = usePlayground();
  provideEditor(new Editor(playground));
  const { history } = playground;
  const words = text.network;

  let panel: HTMLElement;
  let tab = $state<keyof typeof words.tabs>("picture");
  let showsSpec = $state(false);
  let showsCode = $state(false);
  const collapsed = $derived(
    playground.isCurrent && collapsedFormula(playground.player.viewer.scene, playground.inspection),
  );
  const warnings = $derived(
    new Set(
      playground.inspection.warnings.map(({ code, message_coded, path }) =>
        path[0] === "data"
          ? translate(message_coded)
          : code === "no_activation" && collapsed
            ? words.collapsed(collapsed)
            : words.warnings[code].hint,
      ),
    ),
  );

  // Each step of a lesson is done in the picture.
  const { lessonProgress } = playground;
  const step = $derived(lessonProgress.lesson && lessonProgress.step.name);
  $effect(() => void (step && (tab = "picture")));

  function shortcut(event: KeyboardEvent) {
    const isTyping = (event.target as Element).matches("textarea, dialog *");
    const key = event.key.toLowerCase();
    if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) playground.redo();
    else playground.undo();
  }
</script>

<svelte:window onkeydown={shortcut} />

<section class="panel" aria-label={words.title} bind:this={panel}>
  <header>
    <Tabs
      names={["picture", "space", "landscape", "health", "parameters"]}
      words={words.tabs}
      chosen={tab}
      onchoose={(name) => (tab = name)}
    />
    {#if playground.shows("layers")}<WidthsBox />{/if}
    <span class="total figure" data-testid="parameters">
      {playground.refusal ? "" : words.parameters(playground.inspection.parameters)}
    </span>
    <div>
      <SaveImage
        name={tab === "picture" ? "network" : tab}
        subject={() => panel.querySelector("[data-picture]")!}
      />
      <Button
        about={words.undo}
        icon="undo"
        bare
        disabled={!history.canUndo}
        onclick={() => playground.undo()}
      />
      <Button
        about={words.redo}
        icon="redo"
        bare
        disabled={!history.canRedo}
        onclick={() => playground.redo()}
      />
      <Button
        about={text.code.open}
        icon="code"
        aria-pressed={showsCode}
        onclick={() => (showsCode = !showsCode)}
      />
      {#if playground.shows("shortcuts")}<Button
          about={words.spec}
          icon="braces"
          bare
          aria-pressed={showsSpec}
          onclick={() => (showsSpec = !showsSpec)}
        />{/if}
    </div>
  </header>
  {#if tab === "picture" && playground.shows("layers")}<Palette />{/if}
  <div class="views">
    {#if tab === "picture"}
      <Stage />
    {:else if tab === "space"}
      <Space />
    {:else if tab === "landscape"}
      <Landscape />
    {:else}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <div class="table" role="group" aria-label={words.tabs[tab].label} tabindex="0">
        <div data-picture>
          {#if tab === "health"}<Health />{:else}<Parameters />{/if}
        </div>
      </div>
    {/if}
    {#if showsCode}<CodePane />{/if}
  </div>
  {#if playground.refusal}
    <p class="note bad" role="alert">{refusalText(playground.refusal)}</p>
  {:else}
    {#each warnings as warning (warning)}
      <p class="note" role="status">{warning}</p>
    {:else}
      {#if !showsSpec && !playground.lessonProgress.lesson && !playground.doctor.finding}<p
          class="note quiet"
        >
          {tab === "picture" && playground.player.viewer.scene
            ? words.howToRead
            : words.tabs[tab].hint}
        </p>{/if}
    {/each}
  {/if}
  {#if showsSpec}<SpecEditor />{/if}
  {#if playground.lessonProgress.lesson}<LessonStrip
    />{:else if playground.shows("doctor")}<DoctorStrip />{/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 8px;
    padding-block: 8px;
    overflow: hidden auto;
  }
  header,
  header div {
    display: flex;
    align-items: center;
  }
  header {
    flex-wrap: wrap;
    gap: 4px 12px;
  }
  .views {
    display: flex;
    flex: 1 1 0;
    gap: 22px;
    min-height: 310px;
  }
  .table {
    flex: 1 1 0;
    min-height: 200px;
    overflow-y: auto;
  }
  .table:has(:global(.nothing)) {
    display: grid;
  }
  .quiet {
    padding-block: 0;
    font-size: 12px;
    background: none;
    color: var(--soft-ink);
    text-align: center;
  }
  .total {
    flex: 1;
    color: var(--soft-ink);
    white-space: nowrap;
  }
  @media (max-width: 1100px) {
    section {
      min-height: min-content;
    }
  }
</style>
