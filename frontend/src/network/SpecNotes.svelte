<!-- Why the experiment cannot be trained, or what is odd about it. -->
<script lang="ts">
  import type { SpecWarning } from "../api/types";
  import { withTask } from "../data/task";
  import { usePlayground } from "../state/playground.svelte";
  import WayOut from "../tables/WayOut.svelte";
  import { text, translate } from "../text";
  import { collapsedFormula } from "./collapsed";
  import { refusalText } from "./refusal";

  const playground = usePlayground();
  const words = text.network;

  const collapsed = $derived(
    playground.isCurrent && collapsedFormula(playground.player.viewer.scene, playground.inspection),
  );

  function wordsFor({ code, message_coded, path }: SpecWarning) {
    if (path[0] === "data") return translate(message_coded);
    return code === "no_activation" && collapsed
      ? words.collapsed(collapsed)
      : words.warnings[code].hint;
  }
  const notes = $derived(
    new Map(playground.inspection.warnings.map((each) => [wordsFor(each), each])),
  );
</script>

{#if playground.refusal}
  <p class="note bad" role="alert">{refusalText(playground.refusal)}</p>
{:else}
  {#each notes as [note, warning] (note)}
    <p class="note" role="status">
      {note}
      {#if warning.code === "task_guessed"}
        <WayOut
          {warning}
          task={playground.inspection.task}
          onchange={({ task }) => playground.edit(withTask(playground.spec, task!))}
        />
      {/if}
    </p>
  {/each}
{/if}

<style>
  p {
    padding-block: 3px;
    font-size: 12px;
  }
</style>
