<script lang="ts">
  import CompareDialog from "./compare/CompareDialog.svelte";
  import PlayerBar from "./controls/PlayerBar.svelte";
  import TrainingBar from "./controls/TrainingBar.svelte";
  import DataPanel from "./data/DataPanel.svelte";
  import ImportDialog from "./exchange/ImportDialog.svelte";
  import Header from "./Header.svelte";
  import NetworkPanel from "./network/NetworkPanel.svelte";
  import ResultPanel from "./result/ResultPanel.svelte";
  import { hover } from "./state/hover.svelte";
  import { remember } from "./state/link";
  import { providePlayground, type Playground } from "./state/playground.svelte";
  import { tellOtherTabs } from "./state/tabs";
  import { note } from "./tables/choices";
  import LeakDialog from "./tables/LeakDialog.svelte";
  import { isUpload } from "./tables/tables.svelte";
  import TablesDialog from "./tables/TablesDialog.svelte";
  import HoverCard from "./ui/HoverCard.svelte";

  let props: { playground: Playground } = $props();

  // svelte-ignore state_referenced_locally
  const playground = providePlayground(props.playground);

  const NOTICE_MS_PER_LETTER = 60;

  const run = $derived(playground.player.live?.run.id);
  const ghost = $derived(playground.player.ghost?.id);

  $effect(() => {
    remember(playground.inspection.spec, playground.hidden, { run, ghost });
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
/>
<svelte:window
  onpointerdowncapture={hover.hide}
  onkeydowncapture={hover.hide}
  ondragover={(event) => event.preventDefault()}
  ondrop={takeFile}
  onpaste={takeText}
/>

<div class="workspace">
  <Header />
  <main>
    <div class="bar panel"><PlayerBar /><TrainingBar /></div>
    <DataPanel />
    <NetworkPanel />
    <ResultPanel />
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
  .workspace {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100dvh;
    min-height: 600px;
    padding: 7px 10px 10px;
  }
  main {
    display: grid;
    grid-template-rows: auto minmax(0, 1fr);
    grid-template-columns: clamp(228px, 15vw, 300px) minmax(0, 1fr) clamp(330px, 25vw, 540px);
    gap: 8px;
    margin-top: 7px;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    grid-column: 1 / -1;
    align-items: center;
    gap: 6px 28px;
    padding-block: 5px 8px;
  }
  .notice {
    position: fixed;
    bottom: 64px;
    left: 50%;
    z-index: 30;
    max-width: min(640px, 90vw);
    padding: 9px 16px;
    border-radius: 10px;
    background: var(--ink);
    color: var(--paper);
    box-shadow: var(--shadow);
    translate: -50%;
    white-space: pre-line;
    overflow-wrap: anywhere;
    pointer-events: none;
  }

  /* On a tablet the network and its result share the first screen, and the data comes below. */
  @media (max-width: 1100px) {
    .workspace {
      height: auto;
    }
    main {
      grid-template:
        auto minmax(clamp(560px, 100dvh - 180px, 640px), auto) auto / minmax(0, 1fr)
        330px;
    }
    main > :global(:nth-child(2)) {
      grid-area: 3 / 1 / auto / -1;
    }
  }
  @media (max-width: 900px) {
    main {
      grid-template: auto minmax(540px, auto) auto auto / minmax(0, 1fr);
    }
    main > :global(:nth-child(2)) {
      grid-row: 4;
    }
  }
</style>
