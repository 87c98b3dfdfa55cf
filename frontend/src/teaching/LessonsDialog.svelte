<script lang="ts">
  import { api } from "../api/client";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Dialog from "../ui/Dialog.svelte";
  import Load from "../ui/Load.svelte";

  let { onclose }: { onclose: () => void } = $props();

  const { lessonProgress } = usePlayground();
  const words = text.lessons;
</script>

<Dialog title={words.open.label} width={820} {onclose}>
  <p>{words.open.hint}</p>
  <Load request={api.lessons}>
    {#snippet children(lessons)}
      <ul>
        {#each lessons as lesson, index (lesson.name)}
          {const isDone = $derived(lessonProgress.done.includes(lesson.name))}
          <li>
            <i class={["figure", { done: isDone }]}>{isDone ? "✓" : index + 1}</i>
            <button class="entry" onclick={() => (lessonProgress.begin(lesson), onclose())}>
              <b>{words.each[lesson.name].label}</b>
              <span>{words.each[lesson.name].hint}</span>
            </button>
          </li>
        {/each}
      </ul>
    {/snippet}
  </Load>
</Dialog>

<style>
  ul {
    columns: 300px;
    column-gap: 28px;
  }
  li {
    display: flex;
    align-items: center;
    gap: 14px;
    padding: 3px 0;
    break-inside: avoid;
  }
  i {
    flex: none;
    width: 28px;
    border-radius: 50%;
    background: var(--accent-wash);
    color: var(--accent);
    font: 600 13px/28px var(--sans);
    text-align: center;
  }
  .done {
    background: var(--activation);
    color: var(--paper);
  }
</style>
