<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import type { LeakQuestion } from "./leaks.svelte";

  let { question }: { question: LeakQuestion } = $props();

  const { leaks } = usePlayground();
  const words = text.tables.leaks;
  const { data, columns, hasOtherColumns } = $derived(question);
</script>

<Dialog title={words.title} width={600} onclose={() => (leaks.question = null)}>
  <p><b>{words.found(columns, data.target)}</b></p>
  <p>{words.why}</p>
  <div>
    <Button about={words.keep} icon="play" onclick={() => leaks.keep()} />
    {#each columns.length > 1 ? columns : [] as name (name)}
      <Button
        about={words.leaveOutOnly(name)}
        icon="minus"
        onclick={() => leaks.leaveOut([name])}
      />
    {/each}
    {#if hasOtherColumns}
      <Button about={words.leaveOut} icon="minus" primary onclick={() => leaks.leaveOut(columns)} />
    {/if}
  </div>
</Dialog>

<style>
  p {
    margin-bottom: 10px;
    overflow-wrap: anywhere;
  }
  div {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 6px 10px;
  }
</style>
