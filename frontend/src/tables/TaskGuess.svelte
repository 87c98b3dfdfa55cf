<!-- Whole numbers may be classes or amounts. This offers the task that was not guessed. -->
<script lang="ts">
  import type { Inspection, UploadData } from "../api/types";
  import { text } from "../text";

  interface Props {
    inspection: Inspection;
    onchange: (task: NonNullable<UploadData["task"]>) => void;
  }
  let { inspection, onchange }: Props = $props();

  const other = $derived(inspection.task === "regression" ? "classification" : "regression");
</script>

<button class="button link" onclick={() => onchange(other)}>{text.tables.instead[other]}</button>

<style>
  button {
    height: auto;
  }
</style>
