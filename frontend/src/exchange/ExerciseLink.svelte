<!-- A link to this experiment that hides some controls, so that a class turns only the others. -->
<script lang="ts">
  import type { Control } from "../api/types";
  import { linkTo } from "../state/link";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";

  const playground = usePlayground();
  const words = text.export;

  let hidden = $state<Control[]>([...playground.hidden]);
  const link = $derived(linkTo(playground.inspection.spec, hidden));
</script>

<section>
  <h2>{words.exercise.label}</h2>
  <p class="caption">{words.exercise.hint}</p>
  <div>
    {#each Object.entries(words.controls) as [control, name] (control)}
      <label><input type="checkbox" value={control} bind:group={hidden} />{name}</label>
    {/each}
  </div>
  <input
    class="box"
    readonly
    aria-label={words.exercise.label}
    title={link}
    value={link}
    onfocus={(event) => event.currentTarget.select()}
  />
</section>

<style>
  section {
    display: grid;
    gap: 6px;
    padding-top: 8px;
  }
  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(160px, 1fr));
    gap: 2px;
  }
  label {
    display: flex;
    align-items: center;
    gap: 4px;
    min-height: 24px;
  }
  .box {
    background: var(--ground);
    font: 12px var(--mono);
    text-overflow: ellipsis;
  }
</style>
