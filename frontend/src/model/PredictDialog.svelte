<script lang="ts">
  import type { Inspection, Run } from "../api/types";
  import { text } from "../text";
  import Dialog from "../ui/Dialog.svelte";
  import FilePrediction from "./FilePrediction.svelte";
  import RowForm from "./RowForm.svelte";

  interface Props {
    run: Run;
    problem: Inspection["problem"];
    onclose: () => void;
  }
  let { run, problem, onclose }: Props = $props();
</script>

<Dialog title={text.predict.open.label} width={900} {onclose}>
  <RowForm {run} {problem} />
  <FilePrediction {run} />
</Dialog>
