<script lang="ts">
  import CompareDialog from "./compare/CompareDialog.svelte";
  import PlayerBar from "./controls/PlayerBar.svelte";
  import TrainingBar from "./controls/TrainingBar.svelte";
  import DataPanel from "./data/DataPanel.svelte";
  import ImportDialog from "./exchange/ImportDialog.svelte";
  import Header from "./Header.svelte";
  import { isTable } from "./network/looks";
  import NetworkPanel from "./network/NetworkPanel.svelte";
  import ResultPanel from "./result/ResultPanel.svelte";
  import { hover } from "./state/hover.svelte";
  import { remember } from "./state/link";
  import { panes } from "./state/panes.svelte";
  import { providePlayground, type Playground } from "./state/playground.svelte";
  import { tellOtherTabs } from "./state/tabs";
  import { note } from "./tables/choices";
  import LeakDialog from "./tables/LeakDialog.svelte";
  import { isUpload } from "./tables/tables.svelte";
  import TablesDialog from "./tables/TablesDialog.svelte";
  import DoctorStrip from "./teaching/DoctorStrip.svelte";
  import LessonStrip from "./teaching/LessonStrip.svelte";
  import { text } from "./text";
  import Button from "./ui/Button.svelte";
  import HoverCard from "./ui/HoverCard.svelte";

  let props: { playground: Playground } = $props();

  // svelte-ignore state_referenced_locally
  const playground = providePlayground(props.playground);

  const NOTICE_MS_PER_LETTER = 60;

  let needed = $state(0);

  const run = $derived(playground.player.live?.run.id);
  const ghost = $derived(playground.player.ghost?.id);

  $effect(() => {
    remember(playground.handEdits.asSpec ?? playground.inspection.spec, playground.hidden, {
      run,
      ghost,
    });
  });
  const data = $derived(playground.spec.data);
  $effect(() => void (isUpload(data) && note(data.name, { choices: data })));
  $effect(() => tellOtherTabs([run, ghost].filter((id) => id !== undefined)));

  $effect(() => {
    if (!playground.notice) return;
    const timer = setTimeout(
      () => (playground.notice = null),
      2000 + playground.notice.length * NOTICE_MS_PER_LETTER,
    );
    return () => clearTimeout(timer);
  });

  function takeFile(event: DragEvent) {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (/\.(json|py)$/i.test(file.name)) playground.importer.takeFile(file);
    else playground.tables.upload(file);
  }

  function takeText({ target, clipboardData }: ClipboardEvent) {
    const pasted = clipboardData?.getData("text");
    const isTyping = (target as Element).closest("input, textarea, dialog");
    if (pasted && !isTyping && playground.shows("shortcuts")) playground.importer.take(pasted);
  }
</script>

<svelte:document
  onvisibilitychange={() => playground.player.onVisibilityChange().catch(() => {})}
  onfullscreenchange={() => document.fullscreenElement || panes.present(false)}
/>
<svelte:window
  onpointerdowncapture={hover.hide}
  onkeydowncapture={hover.hide}
  ondragover={(event) => event.preventDefault()}
  ondrop={takeFile}
  onpaste={takeText}
  onkeydown={({ key }) =>
    key === "Escape" &&
    !document.querySelector("dialog, :popover-open, [data-floats]") &&
    panes.present(false)}
/>

<div class={["workspace", { presenting: panes.isPresenting }]}>
  <Header />
  <main>
    <div class="bar panel">
      <PlayerBar /><TrainingBar />
      {#if panes.isPresenting}
        <Button
          about={text.header.endPresenting}
          icon="close"
          bare
          onclick={() => panes.present(false)}
        />
      {/if}
    </div>
    <div class="middle">
      {#if panes.hasDataPanel}<DataPanel />{/if}
      <div
        class={["pair panel", { table: isTable(playground.inspection) }]}
        style:--needed="{needed}px"
      >
        <NetworkPanel bind:needed />
        <ResultPanel />
      </div>
    </div>
    {#if playground.lessonProgress.lesson}
      <div class="lesson"><LessonStrip /></div>
    {:else if playground.shows("doctor")}
      <DoctorStrip />
    {/if}
  </main>
  {#if playground.tables.isOpen}<TablesDialog />{/if}
  {#if playground.comparer.isOpen}<CompareDialog />{/if}
  {#if playground.importer.isOpen}<ImportDialog />{/if}
  {#if playground.leaks.question}<LeakDialog question={playground.leaks.question} />{/if}
  <HoverCard />
  <div role="status">
    {#if playground.notice}<p class="notice">{playground.notice}</p>{/if}
  </div>
</div>

<style>
  .workspace,
  main {
    display: flex;
    flex-direction: column;
  }
  .workspace {
    height: 100dvh;
    min-height: 600px;
    padding: 6px 10px 8px;
  }
  main {
    flex: 1;
    gap: 6px;
    min-height: 0;
  }
  .bar {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 20px;
    padding: 3px 10px 6px;
  }
  .middle {
    display: flex;
    flex: 1;
    gap: 6px;
    min-height: 0;
  }
  .middle > :global(section) {
    flex: 0 0 clamp(104px, 7vw, 140px);
  }
  /* The result gives way to a network that needs the room, down to a least width. */
  .pair {
    --result: clamp(330px, 30%, 600px);
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(
        var(--least-result, 316px),
        100% - var(--needed) - 12px,
        var(--result)
      );
    padding: 0;
  }
  /* A table's units have little to show, and its results much. */
  .table {
    --least-result: 51%;
    --result: min(58%, 100% - 400px);
  }
  .presenting {
    font-size: clamp(13px, 1.25vw, 20px);
  }
  .presenting :global(.caption) {
    --caption-size: clamp(11px, 1vw, 15px);
  }
  .presenting .pair:not(.table) {
    --result: 34%;
  }
  /* At the top, where it covers neither a lesson nor the network. */
  .notice {
    position: fixed;
    top: 6px;
    left: 50%;
    z-index: 30;
    width: max-content;
    max-width: min(640px, 94vw);
    padding: 7px 16px;
    border-radius: 10px;
    background: var(--ink);
    color: var(--paper);
    box-shadow: var(--shadow);
    translate: -50%;
    white-space: pre-line;
    overflow-wrap: anywhere;
    pointer-events: none;
  }

  @media (max-width: 760px) {
    .workspace {
      height: auto;
      padding-inline: 6px;
    }
    .bar.panel > :global(div) {
      flex-basis: 100%;
      max-width: none;
    }
    .pair {
      --least-stage: 400px;
      grid-template: auto auto / minmax(0, 1fr);
    }
    .lesson {
      position: sticky;
      bottom: 4px;
      z-index: 6;
      border-radius: 10px;
      box-shadow: var(--shadow);
    }
  }
</style>
