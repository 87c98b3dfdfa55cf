<script lang="ts">
  import type { DataName } from "../api/types";
  import { catalog } from "../state/catalog";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { isUpload } from "../tables/tables.svelte";
  import Icon from "../ui/Icon.svelte";
  import DataOptions from "./DataOptions.svelte";
  import Thumbnail from "./Thumbnail.svelte";

  const playground = usePlayground();
  const { tables } = playground;
  const words = text.data;
  const data = $derived(playground.spec.data);
</script>

<section class="panel" aria-label={words.title}>
  <header>
    <h2>{words.title}</h2>
    <span class="caption figure">{words.rows(playground.inspection.problem.training_rows)}</span>
  </header>
  {#if playground.shows("data")}<button
      class={["own", { chosen: isUpload(data) }]}
      title={text.tables.open.hint}
      onclick={() => tables.open(isUpload(data) ? data.name : undefined)}
    >
      <Icon name={isUpload(data) ? "table" : "upload"} />
      <span>
        {isUpload(data) ? `${tables.titleOf(data.name)} → ${data.target}` : text.tables.open.label}
      </span>
    </button>
    <div class="groups">
      {#each Object.entries(words.groups) as [group, title] (group)}
        <div>
          <h3>{title}</h3>
          <div class="sets">
            {#each playground.datasets.filter(({ name }) => catalog.data_sets[name].group === group) as dataset (dataset.name)}
              {const about = $derived(words.sets[dataset.name as DataName])}

              <button
                title={about.hint}
                aria-pressed={dataset.name === playground.spec.data.name}
                onclick={() => playground.chooseData(dataset.name)}
              >
                <span class="tile"><Thumbnail {dataset} /></span>
                {about.label}
              </button>
            {/each}
          </div>
        </div>
      {/each}
    </div>{:else}<p><b>{tables.titleOf(data.name)}</b></p>{/if}
  <div class="options"><DataOptions /></div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 6px;
    overflow-y: auto;
  }
  header {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
  }
  .groups,
  .options {
    display: grid;
    gap: 4px 24px;
    grid-template-columns: repeat(auto-fill, minmax(190px, 1fr));
    align-items: start;
  }
  .options {
    --control-width: 96px;
    align-items: center;
    padding-top: 8px;
    border-top: 1px solid var(--line);
  }
  .sets {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 3px 4px;
    margin-top: 4px;
  }
  button {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 1px;
    border-radius: 9px;
    color: var(--soft-ink);
    font-size: 10.5px;
  }
  .own {
    flex: 0 0 28px;
    flex-direction: row;
    justify-content: center;
    gap: 6px;
    padding: 0 8px;
    border: 1px dashed;
    color: var(--accent);
    font-size: 12px;
    font-weight: 600;
  }
  .own:hover,
  .chosen {
    border-style: solid;
    background: var(--accent-wash);
  }
  .own span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .tile {
    width: min(84%, 58px);
    overflow: hidden;
    border-radius: 9px;
    box-shadow: 0 0 0 1px var(--line);
  }
  button:hover .tile {
    box-shadow: 0 0 0 1px var(--accent);
  }
  button[aria-pressed="true"] {
    color: var(--accent);
    font-weight: 600;
  }
  button[aria-pressed="true"] .tile {
    box-shadow: 0 0 0 2px var(--accent);
  }
</style>
