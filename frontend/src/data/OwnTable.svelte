<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { isUpload } from "../tables/tables.svelte";
  import { text } from "../text";
  import Icon from "../ui/Icon.svelte";

  let { onopen }: { onopen?: () => void } = $props();

  const playground = usePlayground();
  const { tables } = playground;
  const data = $derived(playground.spec.data);
  const lines = $derived(isUpload(data) ? [tables.titleOf(data.name), `→ ${data.target}`] : []);
</script>

<button
  class={{ chosen: isUpload(data) }}
  title={lines.join(" ") || text.tables.open.hint}
  onclick={() => (onopen?.(), tables.open(isUpload(data) ? data.name : undefined))}
>
  <Icon name={isUpload(data) ? "table" : "upload"} />
  {#each lines as line, at (at)}<span>{line}</span>{:else}{text.tables.open.label}{/each}
</button>

<style>
  button {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 2px 6px;
    padding: 6px 3px;
    border: 1px dashed;
    border-radius: 9px;
    color: var(--accent);
    font-size: 11px;
    font-weight: 600;
  }
  button:hover,
  .chosen {
    border-style: solid;
    background: var(--accent-wash);
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
