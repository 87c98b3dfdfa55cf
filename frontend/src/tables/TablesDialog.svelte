<script lang="ts">
  import DamagedRow from "../library/DamagedRow.svelte";
  import DeleteButton from "../library/DeleteButton.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Dialog from "../ui/Dialog.svelte";
  import FileDrop from "../ui/FileDrop.svelte";
  import Preview from "./Preview.svelte";
  import ReadingOptions from "./ReadingOptions.svelte";

  const playground = usePlayground();
  const { shelf } = playground;
  const words = text.tables;

  async function remove(id: string) {
    await shelf.delete(id);
    if (!shelf.problem && playground.spec.data.name === id) playground.chooseOpeningData();
  }
</script>

<Dialog title={shelf.table?.file ?? words.open.label} onclose={() => (shelf.isOpen = false)}>
  <div class="body">
    {#if shelf.progress !== null}
      <label class="nothing">
        {shelf.progress < 1 ? words.sending : words.readingNow}
        {#if shelf.progress < 1}<progress value={shelf.progress}></progress>{:else}<progress
          ></progress>{/if}
      </label>
    {:else}
      {#if shelf.problem}<p class="note bad" role="alert">{shelf.problem}</p>{/if}
      {#if shelf.table}
        {#key shelf.table.id}<Preview table={shelf.table} />{/key}
      {:else}
        {#if shelf.refused}<ReadingOptions />{/if}
        <FileDrop about={words.drop} onfile={(file) => shelf.upload(file)} />
        <table class="sheet figure">
          <tbody>
            {#each shelf.uploads as { id, file, rows } (id)}
              <tr>
                <td><button class="button link" onclick={() => shelf.open(id)}>{file}</button></td>
                <td>{words.rows(rows)}</td>
                <td class="bin">
                  <DeleteButton about={words.delete} bare onconfirm={() => remove(id)} />
                </td>
              </tr>
            {/each}
            {#each shelf.damaged as item (item.id)}
              <DamagedRow
                {item}
                columns={2}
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
</style>
