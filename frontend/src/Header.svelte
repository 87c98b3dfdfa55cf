<script lang="ts">
  import ExportDialog from "./exchange/ExportDialog.svelte";
  import PresetsDialog from "./library/PresetsDialog.svelte";
  import RunsDialog from "./library/RunsDialog.svelte";
  import logo from "./logo.svg";
  import Menu from "./Menu.svelte";
  import ServerWarning from "./ServerWarning.svelte";
  import { linkTo } from "./state/link";
  import { panes } from "./state/panes.svelte";
  import { usePlayground } from "./state/playground.svelte";
  import LessonsDialog from "./teaching/LessonsDialog.svelte";
  import { text } from "./text";
  import Button from "./ui/Button.svelte";

  const playground = usePlayground();
  const words = text.header;

  let dialog = $state<typeof RunsDialog | null>(null);

  async function share() {
    try {
      await navigator.clipboard.writeText(
        linkTo(playground.handEdits.asSpec ?? playground.inspection.spec, playground.hidden),
      );
      playground.notice = words.copied;
    } catch {
      playground.notice = words.copyByHand; // Browsers keep the clipboard from plain HTTP on a LAN.
    }
  }
</script>

{#snippet rarer()}
  {#if playground.shows("shortcuts")}
    <Button about={words.presets} icon="book" onclick={() => (dialog = PresetsDialog)} />
  {/if}
  <Button
    about={text.compare.open}
    icon="compare"
    onclick={() => playground.comparer.show(playground.comparer.view)}
  />
  {#if playground.shows("shortcuts")}
    <Button
      about={text.import.open}
      icon="upload"
      onclick={() => (playground.importer.isOpen = true)}
    />
  {/if}
  <Button
    about={text.export.open}
    icon="download"
    onclick={() => (playground.keepHandEdits(), (dialog = ExportDialog))}
  />
  <Button about={words.share} icon="link" onclick={share} />
  {#if playground.hidden.length}
    <Button about={words.showAll} icon="sliders" onclick={() => (playground.hidden = [])} />
  {/if}
{/snippet}

<header hidden={panes.isPresenting}>
  <img src={logo} alt="" width="24" height="24" />
  <h1>mlplab</h1>
  <span class="tagline">{text.tagline}</span>
  <nav>
    {#if playground.shows("shortcuts")}
      <Button about={text.lessons.open} icon="cap" onclick={() => (dialog = LessonsDialog)} />
    {/if}
    <Button about={words.runs} icon="clock" onclick={() => (dialog = RunsDialog)} />
    {#if !panes.isStacked}{@render rarer()}{/if}
    <Menu first={panes.isStacked ? rarer : undefined} />
  </nav>
  <ServerWarning />
</header>

{#if dialog}
  {const Open = $derived(dialog)}
  <Open onclose={() => (dialog = null)} />
{/if}

<style>
  header:not([hidden]) {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 8px;
    padding: 0 4px 6px;
  }
  h1 {
    font-size: 17px;
    letter-spacing: -0.02em;
  }
  .tagline {
    margin-left: 4px;
    color: var(--soft-ink);
  }
  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 0 4px;
    margin-left: auto;
  }
  @media (max-width: 1150px) {
    .tagline {
      display: none;
    }
  }
</style>
