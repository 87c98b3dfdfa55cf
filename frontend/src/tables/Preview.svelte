<!-- A table's columns, and the choices that turn it into something to learn. -->
<script lang="ts">
  import { api, explain } from "../api/client";
  import type { Column, Inspection, Table, UploadData } from "../api/types";
  import { oneAtATime } from "../state/one-at-a-time";
  import { usePlayground } from "../state/playground.svelte";
  import { text, translate } from "../text";
  import Button from "../ui/Button.svelte";
  import Choice from "../ui/Choice.svelte";
  import Field from "../ui/Field.svelte";
  import { fitted, note, saidOf, type Choices } from "./choices";
  import ColumnList from "./ColumnList.svelte";
  import ReadingOptions from "./ReadingOptions.svelte";
  import TaskGuess from "./TaskGuess.svelte";

  let { table }: { table: Table } = $props();

  const playground = usePlayground();
  const words = text.tables;

  const isInUse = $derived(playground.spec.data.name === table.id);
  // svelte-ignore state_referenced_locally
  let data = $state.raw(fitted(table, saidOf(table.id).choices));
  let suggested = $state.raw<Inspection | null>(null);
  let problem = $state<string | null>(null);
  let checked: Promise<unknown>;

  const check = oneAtATime(async () => {
    try {
      suggested = await api.inspect(JSON.stringify(await api.suggest(data as UploadData)));
      problem = null;
    } catch (error) {
      [suggested, problem] = [null, explain(error)];
    }
  });
  $effect(() => void (data && (checked = check())));

  function set(changes: Partial<Choices>) {
    data = { ...data, ...changes };
    if (data.split === data.target) data = { ...data, split: undefined };
    note(table.id, { choices: data });
  }

  const canGroup = ({ groups_rows, kind, levels, distinct }: Column) =>
    groups_rows || (kind === "category" && levels.length === distinct);
  const names = $derived(Object.fromEntries(table.columns.map(({ name }) => [name, name])));
  const dates = $derived(
    table.columns.filter(({ spread }) => spread?.date_parts.includes("elapsed")),
  );
  const groups = $derived(
    table.columns.filter(
      (each) => canGroup(each) && each.name !== data.target && !dates.includes(each),
    ),
  );
  const split = $derived(
    data.split ?? (suggested?.spec.data as UploadData | undefined)?.split ?? "random",
  );
  const onlySplits = $derived(suggested?.problem.columns.includes(split) ? undefined : split);
  const task = $derived(
    data.task ?? (suggested?.task === "regression" ? "regression" : "classification"),
  );

  async function train(keepsNetwork: boolean) {
    await checked;
    if (!suggested) return;
    playground.editAndTrain(keepsNetwork ? { data: suggested.spec.data } : suggested.spec);
    playground.tables.settle(table.id);
  }
</script>

<ReadingOptions
  found={table}
  given={playground.tables.given}
  onchange={(changes) => playground.tables.reread(changes)}
/>
{#if table.notes.length}
  <ul class={["notes", { note: table.doubts.length }]} aria-label={words.notes}>
    {#each table.notes_coded as note, index (index)}<li>{translate(note)}</li>{/each}
  </ul>
{/if}

<ColumnList {table} {data} {onlySplits} onchange={set} />

<footer>
  {#if problem}<p class="note bad" role="alert">{problem}</p>{/if}
  {#each suggested?.warnings ?? [] as { code, message_coded }, index (index)}
    <p class="note" role="status">
      {translate(message_coded)}
      {#if code === "task_guessed"}<TaskGuess
          inspection={suggested!}
          onchange={(task) => set({ task })}
        />{/if}
    </p>
  {/each}
  <div class="choices">
    <Field about={words.target} stacked>
      <Choice
        about={words.target}
        value={data.target}
        options={names}
        onchange={(target) => set({ target, task: null })}
      />
    </Field>
    <Field about={text.data.task} stacked>
      <Choice
        about={text.data.task}
        value={task}
        options={text.data.tasks}
        onchange={(task) => set({ task })}
      />
    </Field>
    {#if dates.length || groups.length}
      <Field about={words.split} stacked>
        <Choice
          about={words.split}
          value={split}
          options={{
            random: words.atRandom,
            ...Object.fromEntries(dates.map(({ name }) => [name, words.byTime(name)])),
            ...Object.fromEntries(groups.map(({ name }) => [name, words.byGroup(name)])),
          }}
          onchange={(split) => set({ split })}
        />
      </Field>
    {/if}
    <span class="caption">{dates.length && split === "random" ? words.timeOffer : ""}</span>
    <Button about={words.others} icon="upload" onclick={() => playground.tables.open()} />
    {#if isInUse}
      <Button about={words.keep} icon="play" disabled={!suggested} onclick={() => train(true)} />
    {/if}
    <Button
      about={words.train}
      icon="spark"
      primary
      disabled={!suggested}
      onclick={() => train(false)}
    />
  </div>
</footer>

<style>
  .notes {
    padding: 6px 10px 6px 26px;
    font-size: 12px;
    list-style: disc;
    overflow-wrap: anywhere;
  }
  .notes:not(.note) {
    border-radius: 8px;
    background: var(--ground);
    color: var(--soft-ink);
  }
  footer {
    position: sticky;
    bottom: -22px;
    display: grid;
    gap: 6px;
    margin-bottom: -22px;
    padding: 10px 0 16px;
    border-top: 1px solid var(--line);
    background: var(--paper);
  }
  .choices {
    --control-width: 136px;
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 6px 10px;
  }
  .caption {
    flex: 1 1 100px;
  }
</style>
