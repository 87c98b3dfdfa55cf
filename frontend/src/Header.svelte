<script lang="ts">
  import PresetsDialog from "./library/PresetsDialog.svelte";
  import RunsDialog from "./library/RunsDialog.svelte";
  import logo from "./logo.svg";
  import { usePlayground } from "./state/playground.svelte";
  import { theme } from "./state/theme.svelte";
  import { text } from "./text";
  import Button from "./ui/Button.svelte";
  import Icon from "./ui/Icon.svelte";

  const playground = usePlayground();
  const words = text.header;

  let dialog = $state<typeof RunsDialog | null>(null);

  async function share() {
    try {
      await navigator.clipboard.writeText(location.href);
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
    <Button about={words.presets} icon="book" onclick={() => (dialog = PresetsDialog)} />
    <Button
      about={text.compare.open}
      icon="compare"
      onclick={() => playground.comparer.show(playground.comparer.view)}
    />
    <Button about={words.runs} icon="clock" onclick={() => (dialog = RunsDialog)} />
    <a class="button" href="/docs" target="_blank" title={words.api.hint}>
      <Icon name="code" />{words.api.label}
    </a>
    <Button about={words.share} icon="link" onclick={share} />
    <Button about={words.theme} icon="theme" bare onclick={() => theme.toggle()} />
  </nav>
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
    gap: 6px;
    margin-left: auto;
  }
</style>
