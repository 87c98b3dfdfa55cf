<script lang="ts">
  import type { DataName, DatasetInfo } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Thumbnail from "./Thumbnail.svelte";

  let { dataset, onchoose }: { dataset: DatasetInfo; onchoose?: () => void } = $props();

  const playground = usePlayground();
  const about = $derived(text.data.sets[dataset.name as DataName]);
</script>

<button
  title={about.hint}
  aria-pressed={dataset.name === playground.spec.data.name}
  onclick={() => (playground.chooseData(dataset.name), onchoose?.())}
>
  <span><Thumbnail {dataset} /></span>
  {about.label}
</button>

<style>
  button {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 2px;
    border-radius: 9px;
    color: var(--soft-ink);
    font-size: 11px;
  }
  span {
    width: min(100% - 4px, 58px);
    overflow: hidden;
    border-radius: 9px;
    box-shadow: 0 0 0 1px var(--line);
  }
  button:hover span {
    box-shadow: 0 0 0 1px var(--accent);
  }
  button[aria-pressed="true"] {
    color: var(--accent);
    font-weight: 600;
  }
  button[aria-pressed="true"] span {
    box-shadow: 0 0 0 2px var(--accent);
  }
</style>
