<script lang="ts">
  import type { Run } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Dialog from "../ui/Dialog.svelte";
  import Failure from "../ui/Failure.svelte";
  import RunsView from "./RunsView.svelte";
  import Start from "./Start.svelte";
  import SweepView from "./SweepView.svelte";

  const playground = usePlayground();
  const { comparer } = playground;
  const { view } = $derived(comparer);

  function open(run: Run) {
    playground.openRun(run);
    comparer.isOpen = false;
  }
</script>

<Dialog title={text.compare.open.label} width={1160} onclose={() => (comparer.isOpen = false)}>
  <Failure attempts={comparer.action} />
  {#key view}
    {#if view === "start"}
      <Start />
    {:else if "sweep" in view}
      <SweepView id={view.sweep} onopen={open} />
    {:else}
      <RunsView ids={view.runs} onopen={open} />
    {/if}
  {/key}
</Dialog>
