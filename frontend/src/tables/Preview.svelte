<!-- A table's columns, and the choices that turn it into something to learn. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { api } from "../api/client";
  import type { Column, Inspection, Table, UploadData } from "../api/types";
  import { asAnswer, Attempts } from "../state/attempts.svelte";
  import { oneAtATime } from "../state/one-at-a-time";
  import { usePlayground } from "../state/playground.svelte";
  import { text, translate } from "../text";
  import Button from "../ui/Button.svelte";
  import Choice from "../ui/Choice.svelte";
  import Failure from "../ui/Failure.svelte";
  import Field from "../ui/Field.svelte";
  import { fitted, kindIn, note, saidOf, spreadAs, type Choices } from "./choices";
  import ColumnList from "./ColumnList.svelte";
  import ReadingOptions from "./ReadingOptions.svelte";
  import WayOut from "./WayOut.svelte";

  let { table }: { table: Table } = $props();

  const playground = usePlayground();
  const words = text.tables;

  const isInUse = $derived(playground.spec.data.name === table.id);
  // svelte-ignore state_referenced_locally
  let data = $state.raw(fitted(table, saidOf(table.id).choices));
  /** Text says why nothing can be learnt with these choices. */
  let outcome = $state.raw<Inspection | string>();
  const suggested = $derived(typeof outcome === "object" ? outcome : null);
  let checked: Promise<unknown>;

  const check = oneAtATime(async () => {
    const request = api
      .suggest(data as UploadData)
      .then((spec) => api.inspect(JSON.stringify(spec)));
    outcome = await attempts.make(request.catch(asAnswer));
  });
  const attempts: Attempts = new Attempts(check);
  onDestroy(attempts.close);
  $effect(() => void (data && (checked = check())));

  function set(changes: Partial<Choices>) {
    data = { ...data, ...changes };
    if (data.split === data.target) data = { ...data, split: undefined };
    note(table.id, { choices: data });
  }

  const names = $derived(Object.fromEntries(table.columns.map(({ name }) => [name, name])));
  const split = $derived(
    data.split ?? (suggested?.spec.data as UploadData | undefined)?.split ?? "random",
  );
  const canGroup = ({ name, groups_rows, kind, levels, distinct }: Column) =>
    name === split || groups_rows || (kind === "category" && levels.length === distinct);
  const others = $derived(table.columns.filter(({ name }) => name !== data.target));
  const dates = $derived(
    others.filter((each) => spreadAs(each, kindIn(data, each))?.date_parts.includes("elapsed")),
  );
  const groups = $derived(others.filter((each) => canGroup(each) && !dates.includes(each)));
  const onlySplits = $derived(
    suggested && !suggested.problem.columns.includes(split) ? split : undefined,
  );
  const task = $derived(
    data.task ?? (suggested?.task === "regression" ? "regression" : "classification"),
  );

  async function train(keepsNetwork: boolean) {
    await checked;
    if (!suggested) return;
    if (!keepsNetwork) playground.editAndTrain(suggested.spec);
    else if (isInUse) playground.editAndTrain({ data: suggested.spec.data });
    else playground.editAndTrain(await playground.dataChoice.carryTo(suggested));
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
  <Failure {attempts} />
  {#if typeof outcome === "string"}<p class="note bad" role="alert">{outcome}</p>{/if}
  {#each suggested?.warnings ?? [] as warning, index (index)}
    <p class="note" role="status">
      {translate(warning.message_coded)}
      <WayOut {warning} task={suggested!.task} onchange={set} />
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
    {#if isInUse || playground.dataChoice.hasOwnNetwork}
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
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  .choices {
    --control-width: minmax(136px, auto);
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 6px 10px;
  }
  .caption {
    flex: 1 1 100px;
  }
  /* On a phone its lines would cover half of the columns. */
  @media (min-width: 701px) {
    footer {
      position: sticky;
      bottom: -22px;
      margin-bottom: -22px;
      padding: 10px 0 16px;
      border-top: 1px solid var(--line);
      background: var(--paper);
    }
  }
  @media (max-width: 700px) {
    .choices {
      --control-width: minmax(0, 1fr);
      display: grid;
      grid-template-columns: minmax(0, 1fr);
    }
    .caption:empty {
      display: none;
    }
  }
</style>
