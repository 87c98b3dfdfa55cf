<!-- After other data was chosen and the user's own network was kept: the way to that data's starter. -->
<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";

  const { dataChoice } = usePlayground();
  const words = text.data.offer;
</script>

{#if dataChoice.kept}
  <p role="status">
    <span>{words[dataChoice.kept]}</span>
    <Button about={words.take} icon="spark" small onclick={dataChoice.takeStarter} />
    <Button about={words.dismiss} icon="close" small bare onclick={dataChoice.dismiss} />
  </p>
{/if}

<style>
  p {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 3px 4px 3px 10px;
    border-radius: 8px;
    background: var(--accent-wash);
  }
  p > :global(button:first-of-type) {
    color: var(--accent);
    font-weight: 600;
  }
  span {
    flex: 1;
    min-width: 0;
  }
</style>
