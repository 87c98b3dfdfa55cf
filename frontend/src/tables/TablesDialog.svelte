<script lang="ts">
  import DamagedRow from "../library/DamagedRow.svelte";
  import DeleteButton from "../library/DeleteButton.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { when } from "../text/format";
  import Dialog from "../ui/Dialog.svelte";
  import FileDrop from "../ui/FileDrop.svelte";
  import Preview from "./Preview.svelte";
  import ReadingOptions from "./ReadingOptions.svelte";

  const playground = usePlayground();
  const { tables } = playground;
  const words = text.tables;

  async function remove(id: string) {
    await tables.delete(id);
    if (!tables.problem && playground.spec.data.name === id) playground.chooseOpeningData();
  }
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
      {#if tables.problem}<p class="note bad" role="alert">{tables.problem}</p>{/if}
      {#if tables.table}
        {#key tables.table.id}<Preview table={tables.table} />{/key}
      {:else}
        {#if tables.refused}<ReadingOptions
            found={null}
            given={tables.given}
            onchange={(changes) => tables.reread(changes)}
          />{/if}
        <FileDrop about={words.drop} onfile={(file) => tables.upload(file)} />
        <table class="sheet figure">
          <tbody>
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
          </tbody>
        </table>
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
  label {
    gap: 8px;
    padding: 48px;
  }
  progress {
    width: min(360px, 100%);
  }
  @media (max-width: 700px) {
    .body > table :global(tr) {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      border-bottom: 1px solid var(--line);
    }
    .body > table :global(td) {
      padding: 2px 6px;
      border: 0;
      overflow-wrap: anywhere;
    }
    .body > table :global(.bin) {
      margin-left: auto;
    }
    td:first-child {
      width: 100%;
    }
    td button {
      height: auto;
      padding-inline: 0;
      text-align: start;
      white-space: normal;
    }
  }
</style>
