<!-- The one click that undoes what a warning is about, if there is one. -->
<script lang="ts">
  import type { Inspection, SpecWarning, UploadData } from "../api/types";
  import { text } from "../text";

  interface Props {
    warning: SpecWarning;
    task: Inspection["task"];
    onchange: (changes: Partial<UploadData>) => void;
  }
  let { warning, task, onchange }: Props = $props();

  const words = text.tables.instead;
  const other = $derived(task === "regression" ? "classification" : "regression");
</script>

{#snippet offer(label: string, changes: Partial<UploadData>)}
  <button class="button link" onclick={() => onchange(changes)}>{label}</button>
{/snippet}

{#if warning.code === "task_guessed"}
  {@render offer(words[other], { task: other })}
{:else if warning.code === "split_by_groups"}
  {@render offer(words.atRandom, { split: "random" })}
{:else if warning.code === "groups_suspected" && warning.column}
  {@render offer(words.byGroup(warning.column), { split: warning.column })}
{/if}

<style>
  button {
    height: auto;
    text-align: start;
    white-space: normal;
  }
</style>
