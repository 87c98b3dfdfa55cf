<script lang="ts">
  import { onDestroy } from "svelte";
  import { api } from "../api/client";
  import { files, save } from "../api/files";
  import type { ExportFormat } from "../api/types";
  import { Attempts } from "../state/attempts.svelte";
  import { hasEnded } from "../state/live-run.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { isUpload } from "../tables/tables.svelte";
  import { text } from "../text";
  import Dialog from "../ui/Dialog.svelte";
  import Failure from "../ui/Failure.svelte";
  import Icon from "../ui/Icon.svelte";
  import ExerciseLink from "./ExerciseLink.svelte";

  let { onclose }: { onclose: () => void } = $props();

  const playground = usePlayground();
  const words = text.export;
  const run = $derived(playground.player.live?.run);
  let busy = $state<ExportFormat | null>(null);
  let withRows = $state(false);
  let wanted: { id: string; format: ExportFormat };

  async function fetchFile({ id, format }: typeof wanted) {
    if (format !== "csv") await api.stop(id);
    return files.export(id, format, withRows && format === "pytorch");
  }

  async function download(what: typeof wanted) {
    if (busy) return;
    [wanted, busy] = [what, what.format];
    const file = await attempts.make(fetchFile(what));
    if (file) save(file.body, file.name);
    busy = null;
  }
  const attempts: Attempts = new Attempts(() => download(wanted));
  onDestroy(attempts.close);

  function saveSpec() {
    save(new Blob([JSON.stringify(playground.inspection.spec, null, 2)]), "spec.json");
  }
</script>

{#snippet card({ label, hint }: typeof words.spec, isBusy = false)}
  <b><Icon name="download" />{label}</b>
  {#if isBusy}<progress></progress>{:else}<span>{hint}</span>{/if}
{/snippet}

<Dialog title={words.open.label} width={820} {onclose}>
  {#if !run}
    <p class="note">{words.untrained}</p>
  {:else if !hasEnded(run)}
    <p class="note">{words.willStop}</p>
  {:else if !playground.isCurrent}
    <p class="note">{words.edited}</p>
  {/if}
  <Failure {attempts} />
  <div class="cards">
    {#each Object.keys(words.formats) as ExportFormat[] as format (format)}
      <button
        disabled={!run || (busy !== null && busy !== format)}
        onclick={() => download({ id: run!.id, format })}
      >
        {@render card(words.formats[format], busy === format)}
      </button>
    {/each}
    <button onclick={saveSpec}>{@render card(words.spec)}</button>
  </div>
  {#if run && isUpload(run.spec.data)}
    <label>
      <input type="checkbox" bind:checked={withRows} />{words.rows.label}
      <span>{words.rows.hint}</span>
    </label>
  {/if}
  <ExerciseLink />
</Dialog>

<style>
  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
    grid-auto-rows: 1fr;
    gap: 10px;
  }
  button {
    display: grid;
    align-content: start;
    gap: 4px;
    min-height: 64px;
    padding: 10px 12px;
    border: 1px solid var(--line);
    border-radius: 10px;
    text-align: start;
  }
  button:hover:enabled {
    background: var(--accent-wash);
  }
  label {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 6px;
    margin: 10px 0 6px;
  }
  b {
    display: flex;
    align-items: center;
    gap: 6px;
    color: var(--accent);
  }
  span {
    color: var(--soft-ink);
    font-size: 12px;
  }
</style>
