<script lang="ts">
  import ExportDialog from "./exchange/ExportDialog.svelte";
  import PresetsDialog from "./library/PresetsDialog.svelte";
  import RunsDialog from "./library/RunsDialog.svelte";
  import logo from "./logo.svg";
  import ServerWarning from "./ServerWarning.svelte";
  import { linkTo } from "./state/link";
  import { usePlayground } from "./state/playground.svelte";
  import { theme } from "./state/theme.svelte";
  import LessonsDialog from "./teaching/LessonsDialog.svelte";
  import { text } from "./text";
  import { switchLanguage } from "./text/language";
  import Button from "./ui/Button.svelte";
  import Icon from "./ui/Icon.svelte";

  const playground = usePlayground();
  const words = text.header;

  let dialog = $state<typeof RunsDialog | null>(null);

  async function share() {
    try {
      await navigator.clipboard.writeText(linkTo(playground.inspection.spec, playground.hidden));
      playground.notice = words.copied;
    } catch {
      playground.notice = words.copyByHand; // Browsers keep the clipboard from plain HTTP on a LAN.
    }
  }
</script>

<header>
  <img src={logo} alt="" width="24" height="24" />
  <h1>mlplab</h1>
  <span class="tagline">{text.tagline}</span>
  <nav>
    {#if playground.hidden.length}
      <Button about={words.showAll} icon="sliders" onclick={() => (playground.hidden = [])} />{/if}
    {#if playground.shows("shortcuts")}
      <Button about={text.lessons.open} icon="cap" onclick={() => (dialog = LessonsDialog)} />
      <Button about={words.presets} icon="book" onclick={() => (dialog = PresetsDialog)} />
    {/if}
    <Button
      about={text.compare.open}
      icon="compare"
      onclick={() => playground.comparer.show(playground.comparer.view)}
    />
    <Button about={words.runs} icon="clock" onclick={() => (dialog = RunsDialog)} />
    {#if playground.shows("shortcuts")}
      <Button
        about={text.import.open}
        icon="upload"
        onclick={() => (playground.importer.isOpen = true)}
      />
    {/if}
    <Button about={text.export.open} icon="download" onclick={() => (dialog = ExportDialog)} />
    <a class="button" href="/docs" target="_blank" title={words.api.hint}>
      <Icon name="code" />{words.api.label}
    </a>
    <Button about={words.share} icon="link" onclick={share} />
    <button class="button" title={words.language.hint} onclick={switchLanguage}>
      {words.language.label}
    </button>
    <Button about={words.theme} icon="theme" bare onclick={() => theme.toggle()} />
  </nav>
  <ServerWarning />
</header>

{#if dialog}
  {const Open = $derived(dialog)}
  <Open onclose={() => (dialog = null)} />
{/if}

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 8px;
    padding: 0 4px;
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
