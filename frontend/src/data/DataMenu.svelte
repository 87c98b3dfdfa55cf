<!-- The name of the data, which opens every data set and the settings of the chosen one. -->
<script lang="ts">
  import { catalog } from "../state/catalog";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Icon from "../ui/Icon.svelte";
  import Popover from "../ui/Popover.svelte";
  import DataOptions from "./DataOptions.svelte";
  import DataTile from "./DataTile.svelte";
  import OwnTable from "./OwnTable.svelte";

  const playground = usePlayground();
  const words = text.data;
  const title = $derived(playground.tables.titleOf(playground.spec.data.name));
  const canChoose = $derived(playground.shows("data"));
</script>

<Popover width={canChoose ? 600 : 290}>
  {#snippet opener(attributes)}
    <button
      class="box"
      aria-label="{words.choice.label}: {title}"
      title={`${title}\n${words.choice.hint}`}
      {...attributes}
    >
      <span>{title}</span><Icon name="down" size={13} />
    </button>
  {/snippet}
  {#snippet children(close)}
    <div class="halves">
      {#if canChoose}
        <div class="sets">
          <OwnTable onopen={close} />
          {#each Object.entries(words.groups) as [group, title] (group)}
            <h3>{title}</h3>
            <div class="tiles">
              {#each playground.datasets.filter(({ name }) => catalog.data_sets[name].group === group) as dataset (dataset.name)}
                <DataTile {dataset} onchoose={close} />
              {/each}
            </div>
          {/each}
        </div>
      {/if}
      <div class="options">
        <p>
          <b>{title}</b>
          <span class="caption figure">
            {words.rows(playground.inspection.problem.training_rows)}
          </span>
        </p>
        <DataOptions />
      </div>
    </div>
  {/snippet}
</Popover>

<style>
  button {
    display: flex;
    align-items: center;
    justify-content: space-between;
    width: 100%;
  }
  button span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .halves {
    display: flex;
    flex-wrap: wrap-reverse;
    align-items: flex-end;
    gap: 12px 22px;
  }
  .sets,
  .options {
    --control-width: 100px;
    display: grid;
    flex: 1 1 240px;
    gap: 5px;
    overflow-wrap: anywhere;
  }
  .sets {
    flex-basis: 290px;
  }
  .tiles {
    display: grid;
    grid-template-columns: repeat(5, minmax(0, 1fr));
    gap: 4px;
  }
</style>
