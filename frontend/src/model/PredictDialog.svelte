<script lang="ts">
  import { explain } from "../api/client";
  import { files, save } from "../api/files";
  import type { Inspection, Prediction, Run } from "../api/types";
  import { text, translate } from "../text";
  import Dialog from "../ui/Dialog.svelte";
  import FileDrop from "../ui/FileDrop.svelte";
  import RowForm from "./RowForm.svelte";

  interface Props {
    run: Run;
    problem: Inspection["problem"];
    onclose: () => void;
  }
  let { run, problem, onclose }: Props = $props();

  const words = text.predict;
  let predicted = $state.raw<Promise<Prediction>>();

  async function predict(file: File) {
    const answer = await files.predict(run.id, file);
    save(
      await files.withPredictions(run.id, file),
      words.fileName(file.name.replace(/\.\w+$/, "")),
    );
    return answer;
  }
</script>

<Dialog title={words.open.label} width={900} {onclose}>
  <RowForm {run} {problem} />
  <FileDrop about={words.drop} onfile={(file) => (predicted = predict(file))} />
  {#await predicted}
    <progress></progress>
  {:then answer}
    {#if answer}
      <div role="status">
        <p><b>{words.saved(answer.predictions.length)}</b></p>
        {#each answer.notes_coded as note, index (index)}<p class="note">
            {translate(note)}
          </p>{/each}
      </div>
    {/if}
  {:catch error}
    <p class="note bad" role="alert">{explain(error)}</p>
  {/await}
</Dialog>

<style>
  p,
  progress {
    width: 100%;
    margin-top: 8px;
  }
</style>
