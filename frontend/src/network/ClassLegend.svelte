<!-- What the colour of a table's unit means. -->
<script lang="ts">
  import { css } from "../result/colours";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { barsOf } from "./unit-facts";

  const playground = usePlayground();
  const { labels } = $derived(playground.inspection.problem);
</script>

<p class="caption">
  {text.network.captions.units.profile}
  <!-- With more classes, the outputs have their names and colours. -->
  {#if (labels?.length ?? 2) === 2}
    {#each barsOf(playground.inspection, 2) as { name, colour } (name)}
      <span title={name}><i class="swatch" style:background={css(colour)}></i>{name}</span>
    {/each}
  {/if}
</p>

<style>
  p {
    flex: 1 1 200px;
    line-height: 1.25;
  }
  span {
    display: inline-block;
    max-width: 45%;
    margin-right: 8px;
    overflow: hidden;
    text-overflow: ellipsis;
    vertical-align: bottom;
    white-space: nowrap;
  }
  i {
    margin-right: 3px;
    border-radius: 50%;
  }
</style>
