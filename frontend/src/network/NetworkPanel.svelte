<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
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

  let showsSpec = $state(false);
  const warnings = $derived(new Set(playground.inspection.warnings.map(({ code }) => code)));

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

<section class="panel" aria-label={words.title}>
  <header>
    <h2>{words.title}</h2>
    <WidthsBox />
    <span class="total figure" data-testid="parameters">
      {playground.refusal ? "" : words.parameters(playground.inspection.parameters)}
    </span>
    <div>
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
        about={words.spec}
        icon="code"
        aria-pressed={showsSpec}
        onclick={() => (showsSpec = !showsSpec)}
      />
    </div>
  </header>
  <Palette />
  <Stage />
  {#if playground.refusal}
    <p class="note bad" role="alert">{refusalText(playground.refusal)}</p>
  {:else}
    {#each warnings as code (code)}
      <p class="note" role="status">{words.warnings[code].hint}</p>
    {:else}
      {#if !showsSpec}<p class="note quiet">{words.howTo}</p>{/if}
    {/each}
  {/if}
  {#if showsSpec}<SpecEditor />{/if}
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
  .quiet {
    background: none;
    color: var(--soft-ink);
    text-align: center;
  }
  .total {
    flex: 1;
    color: var(--soft-ink);
    white-space: nowrap;
  }
</style>
