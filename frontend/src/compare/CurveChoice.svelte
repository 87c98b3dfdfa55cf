<!-- Which rows a curve is scored on, and by which measure if there is a choice. -->
<script lang="ts">
  import type { Measure, Split } from "../curves/series";
  import { text } from "../text";
  import Tabs from "../ui/Tabs.svelte";

  let { split = $bindable(), measure = $bindable() }: { split: Split; measure?: Measure } =
    $props();

  const words = text.compare;
</script>

<div>
  <Tabs
    names={["val", "train"]}
    words={words.splits}
    chosen={split}
    onchoose={(name) => (split = name)}
  />
  {#if measure}
    <Tabs
      names={["loss", "accuracy"]}
      words={words.measures}
      chosen={measure}
      onchoose={(name) => (measure = name)}
    />
  {/if}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 8px;
  }
</style>
