<!-- Predicts a file that is dropped anywhere, and saves it with the predictions added. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { files, save, type Understood } from "../api/files";
  import type { Prediction, Reading, Run } from "../api/types";
  import { asAnswer, Attempts } from "../state/attempts.svelte";
  import { oneAtATime } from "../state/one-at-a-time";
  import ReadingOptions from "../tables/ReadingOptions.svelte";
  import { withChanges } from "../tables/tables.svelte";
  import { text, translate } from "../text";
  import Failure from "../ui/Failure.svelte";
  import FileDrop from "../ui/FileDrop.svelte";
  import Switch from "../ui/Switch.svelte";

  let { run }: { run: Run } = $props();

  const words = text.predict;
  let sent = $state.raw<{ file: File; reading: Partial<Reading> }>();
  let explain = $state(false);
  let understood = $state.raw<Understood | null>(null);
  /** Text says what is wrong with the file. */
  let outcome = $state.raw<Prediction | string>();

  async function predictAndSave(asked: NonNullable<typeof sent>) {
    const { file, reading } = asked;
    understood = await files.read(run.id, file, reading);
    const answer = await files.predict(run.id, file, reading);
    const { body, name } = await files.withPredictions(run.id, file, reading, explain);
    const stem = file.name.replace(/\.\w+$/, "");
    if (asked === sent) save(body, words.fileName(stem, name.split(".")[1]));
    return answer;
  }

  const predict = oneAtATime(async () => {
    if (outcome !== undefined) return; // A second try would save the file twice.
    const asked = sent!;
    const answer = await attempts.make(predictAndSave(asked).catch(asAnswer));
    if (asked === sent) outcome = answer;
  });
  const attempts: Attempts = new Attempts(predict);
  onDestroy(attempts.close);

  function send(file: File, reading: Partial<Reading> = {}) {
    if (file !== sent?.file) understood = null;
    [sent, outcome] = [{ file, reading }, undefined];
    predict();
  }

  function setExplain(on: boolean) {
    explain = on;
    if (sent) send(sent.file, sent.reading);
  }

  /** Before the window, which would take the file for a table to train on. */
  function takeFile(event: DragEvent) {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    send(file);
  }
</script>

<svelte:document ondrop={takeFile} />

<div class="file">
  <FileDrop about={words.drop} onfile={send} />
  <div class="option">
    <Switch about={words.explainFile} on={explain} onchange={setExplain} />
    {words.explainFile.label}
  </div>
  {#if sent}
    {const { file, reading } = $derived(sent)}
    <b>{file.name}</b>
    <ReadingOptions
      found={understood}
      given={reading}
      onchange={(changes) => send(file, withChanges(reading, changes))}
    />
    {#if attempts.problem}
      <Failure {attempts} />
    {:else if outcome === undefined}
      <progress></progress>
    {:else if typeof outcome === "string"}
      <p class="note bad" role="alert">{outcome}</p>
    {:else}
      <div class="file" role="status">
        <b>{words.saved(outcome.predictions.length)}</b>
        {#each outcome.notes_coded as note, index (index)}<p class="note">
            {translate(note)}
          </p>{/each}
      </div>
    {/if}
  {/if}
</div>

<style>
  .file {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    overflow-wrap: anywhere;
  }
  .option {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  progress {
    width: 100%;
  }
</style>
