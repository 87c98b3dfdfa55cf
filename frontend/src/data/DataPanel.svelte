<!-- The few data sets that everyone starts with. The menu has the rest. -->
<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import DataMenu from "./DataMenu.svelte";
  import DataTile from "./DataTile.svelte";
  import NoiseSlider from "./NoiseSlider.svelte";
  import OwnTable from "./OwnTable.svelte";

  const AT_HAND = ["circle", "xor", "spiral", "mnist"];

  const playground = usePlayground();
  const words = text.data;
</script>

<section class="panel" aria-label={words.title}>
  <h2>{words.title}</h2>
  <DataMenu />
  {#if playground.shows("data")}
    <div>
      {#each playground.datasets.filter( ({ name }) => AT_HAND.includes(name) ) as dataset (dataset.name)}
        <DataTile {dataset} />
      {/each}
    </div>
    <OwnTable />
  {/if}
  <NoiseSlider stacked />
</section>

<style>
  section {
    --control-width: 100%;
    display: grid;
    grid-template-columns: 100%;
    align-content: start;
    gap: 8px;
    padding: 10px 8px;
    overflow: hidden auto;
  }
  div {
    display: grid;
    gap: 4px;
  }
  @media (max-height: 680px) {
    div {
      grid-template-columns: 1fr 1fr;
    }
  }
</style>
