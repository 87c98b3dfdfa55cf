<script lang="ts">
  import { hiddenWidths } from "../network/widths";
  import { usePlayground } from "../state/playground.svelte";
  import { text, translate } from "../text";
  import Button from "../ui/Button.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import Failure from "../ui/Failure.svelte";

  const TYPING_PAUSE_MS = 200;

  const { importer, tables } = usePlayground();
  const words = text.import;
  const { outcome, imported } = $derived(importer);
  let timer: number;

  function readSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => importer.read(), TYPING_PAUSE_MS);
  }
</script>

<Dialog title={words.open.label} width={820} onclose={() => (importer.isOpen = false)}>
  <!-- svelte-ignore a11y_autofocus -->
  <textarea
    class="box"
    aria-label={words.open.hint}
    placeholder={words.placeholder}
    spellcheck="false"
    autofocus
    bind:value={importer.text}
    oninput={readSoon}></textarea>
  <Failure attempts={importer.attempts} />
  {#if typeof outcome === "string"}
    <p class="note bad" role="alert">{outcome.replace(/^text(: |：)/, "")}</p>
  {:else if outcome}
    <div role="status">
      <b>
        {words.summary(tables.titleOf(outcome.spec.data.name), hiddenWidths(outcome.spec.layers))}
      </b>
      <ul>
        {#each outcome.notes_coded as note, index (index)}<li>{translate(note)}</li>{/each}
      </ul>
    </div>
  {/if}
  <footer>
    <label>
      <input
        type="checkbox"
        bind:checked={importer.keepsData}
        onchange={readSoon}
      />{words.keepData}
    </label>
    <Button
      about={words.use}
      icon="play"
      primary
      disabled={!imported}
      onclick={() => importer.open(imported!)}
    />
  </footer>
</Dialog>

<style>
  textarea {
    width: 100%;
    height: min(280px, 40dvh);
    padding: 8px 10px;
    background: var(--ground);
    font: 12px/1.5 var(--mono);
    resize: vertical;
  }
  ul {
    padding: 4px 0 0 18px;
    color: var(--soft-ink);
    list-style: disc;
  }
  footer,
  label {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 6px;
  }
  footer {
    flex-wrap: wrap;
    margin-top: 8px;
  }
  [role="status"] {
    overflow-wrap: anywhere;
  }
</style>
