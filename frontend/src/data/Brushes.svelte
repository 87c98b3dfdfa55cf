<script lang="ts">
  import { classColour, css } from "../result/colours";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";

  const CLASSES = [0, 1, 2, 3, 4, 5];

  const playground = usePlayground();
  const words = text.data;
</script>

<div role="group" aria-label={words.brushes.label} title={words.brushes.hint}>
  {#each CLASSES as label (label)}
    <button
      class="swatch"
      aria-label={words.brush(label)}
      aria-pressed={playground.brush === label}
      style:color={css(classColour(label))}
      onclick={() => (playground.brush = label)}
    ></button>
  {/each}
</div>
<div>
  <Button
    about={words.eraser}
    icon="eraser"
    aria-pressed={playground.brush === "eraser"}
    onclick={() => (playground.brush = "eraser")}
  />
  <Button about={words.clear} icon="trash" onclick={() => playground.painting.set([])} />
</div>

<style>
  div {
    display: flex;
    justify-content: space-around;
    padding-block: 2px;
  }
  .swatch {
    width: 24px;
    height: 24px;
    border: 2px solid var(--paper);
    border-radius: 50%;
    background: currentColor;
  }
  .swatch[aria-pressed="true"] {
    box-shadow: 0 0 0 2px;
  }
</style>
