<script lang="ts">
  import DamagedRow from "../library/DamagedRow.svelte";
  import DeleteButton from "../library/DeleteButton.svelte";
  import List from "../library/List.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { when } from "../text/format";
  import Dialog from "../ui/Dialog.svelte";
  import Failure from "../ui/Failure.svelte";
  import FileDrop from "../ui/FileDrop.svelte";
  import Preview from "./Preview.svelte";
  import ReadingOptions from "./ReadingOptions.svelte";

  const playground = usePlayground();
  const { tables } = playground;
  const words = text.tables;

  const remove = (id: string) =>
    tables.delete(id, () => playground.spec.data.name === id && playground.chooseOpeningData());
</script>

<Dialog title={tables.table?.file ?? words.open.label} onclose={() => (tables.isOpen = false)}>
  <div class="body">
    {#if tables.progress !== null}
      <label class="nothing">
        {tables.progress < 1 ? words.sending : words.readingNow}
        {#if tables.progress < 1}<progress value={tables.progress}></progress>{:else}<progress
          ></progress>{/if}
      </label>
    {:else}
      <Failure attempts={tables.action} />
      <Failure attempts={tables.attempts} />
      {#if tables.table}
        {#key tables.table.id}<Preview table={tables.table} />{/key}
      {:else if tables.wanted}
        {#if !tables.attempts.problem}<p class="nothing">{text.loading}</p>{/if}
      {:else}
        {#if tables.refused}<ReadingOptions
            found={null}
            given={tables.given}
            onchange={(changes) => tables.reread(changes)}
          />{/if}
        <FileDrop about={words.drop} onfile={(file) => tables.upload(file)} />
        {#if !tables.attempts.problem}<List>
            {#each tables.uploads as { id, file, sheet, rows, created } (id)}
              <tr>
                <td><button class="button link" onclick={() => tables.open(id)}>{file}</button></td>
                <td>{sheet}</td>
                <td>{words.rows(rows)}</td>
                <td>{when(created)}</td>
                <td class="bin">
                  <DeleteButton about={words.delete} bare onconfirm={() => remove(id)} />
                </td>
              </tr>
            {/each}
            {#each tables.damaged as item (item.id)}
              <DamagedRow
                {item}
                columns={4}
                about={words.delete}
                onconfirm={() => remove(item.id)}
              />
            {/each}
          </List>{/if}
      {/if}
    {/if}
  </div>
</Dialog>

<style>
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
  }
  .nothing {
    gap: 8px;
    padding: 48px;
  }
  progress {
    width: min(360px, 100%);
  }
</style>
