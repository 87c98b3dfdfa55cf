<!-- One field for each column, and the prediction for them as they are typed. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { api } from "../api/client";
  import { files, type Understood } from "../api/files";
  import type { Inspection, Prediction, Run } from "../api/types";
  import { asAnswer, Attempts } from "../state/attempts.svelte";
  import { oneAtATime } from "../state/one-at-a-time";
  import { text, translate } from "../text";
  import { amount, moment, percent } from "../text/format";
  import Failure from "../ui/Failure.svelte";
  import Reasons from "./Reasons.svelte";
  import { unusualThreshold } from "./threshold";

  let { run, problem }: { run: Run; problem: Inspection["problem"] } = $props();

  const MOST_CLASSES_SHOWN = 5;
  const id = $props.id();

  // svelte-ignore state_referenced_locally
  const cells = $state(
    problem.columns.map((_, at) =>
      problem.sources.length ? (problem.sources[at].example ?? "") : "0",
    ),
  );
  let understood = $state.raw<Understood["first_row"] | null>(null);
  /** Text says what is wrong with the row. */
  let outcome = $state.raw<Prediction | string>();
  /** Why there are no reasons, for a row that is predicted all the same. */
  let unexplained = $state("");
  const answer = $derived(typeof outcome === "object" ? outcome : null);

  async function ask() {
    const row = Object.fromEntries(problem.columns.map((name, at) => [name, cells[at]]));
    const reading = await files.readRow(run.id, row).catch((error) => {
      understood = null;
      throw error;
    });
    understood = reading.first_row;
    const explained = await api.predict(run.id, [row], true).catch(asAnswer);
    unexplained = typeof explained === "string" ? explained : "";
    return unexplained ? api.predict(run.id, [row]) : explained;
  }

  const predict = oneAtATime(async () => {
    outcome = await attempts.make(ask().catch(asAnswer));
  });
  const attempts: Attempts = new Attempts(predict);
  onDestroy(attempts.close);
  $effect(() => void ($state.snapshot(cells) && predict()));

  const isUnread = (name: string) => understood !== null && !Object.hasOwn(understood, name);

  /** With no thousands marks and with the month in words, so that it reads in one way only. */
  function meaning(name: string, kind = "number") {
    const words = text.predict.understood;
    if (!understood) return "";
    if (isUnread(name)) return kind === "category" ? words.unseen : words.unread;
    const value = understood[name];
    if (value === null) return words.blank;
    return `= ${kind === "date" ? moment(String(value)) : value}`;
  }

  const likeliest = $derived(
    (answer?.labels ?? [])
      .map((label, at) => ({ label, chance: answer!.probabilities![0][at] }))
      .sort((a, b) => b.chance - a.chance)
      .slice(0, MOST_CLASSES_SHOWN),
  );
</script>

<div class="form">
  <div class="fields">
    {#each problem.columns as name, at (name)}
      <div>
        <label>
          <span class="caption" title={name}>{name}</span>
          <input
            class="box"
            list="{id}-{at}"
            aria-describedby="{id}-{at}-read"
            bind:value={cells[at]}
          />
        </label>
        <small id="{id}-{at}-read" class={["caption", { unread: isUnread(name) }]}>
          {meaning(name, problem.sources[at]?.kind)}
        </small>
      </div>
      <datalist id="{id}-{at}">
        {#each problem.sources[at]?.levels ?? [] as level (level)}<option value={level}
          ></option>{/each}
      </datalist>
    {/each}
  </div>
  <div class="answer" aria-live="polite">
    <span class="caption">
      {"target" in run.spec.data ? run.spec.data.target : text.result.predicted}
    </span>
    {#if answer}
      {const [value] = $derived(answer.predictions)}
      <b data-testid="prediction">{answer.labels ? value : amount(Number(value), 5)}</b>
      {#if answer.intervals}
        {const [low, high] = $derived(answer.intervals[0])}
        <p data-testid="interval">{text.predict.interval(amount(low, 5), amount(high, 5))}</p>
      {/if}
      {#each likeliest as { label, chance } (label)}
        <div class="chance figure" style:--share={percent(chance)}>
          <span>{label}</span>{percent(chance)}
        </div>
      {/each}
      {const cut = $derived(unusualThreshold(run, answer.labels))}
      {#if cut}<p class="caption">{text.predict.threshold(cut.label, cut.chance)}</p>{/if}
      {#if answer.reasons}
        <Reasons {answer} cells={understood ?? {}} />
      {:else if !answer.notes_coded.some(({ code }) => code === "no-intervals")}
        <p class="caption">{unexplained}</p>
      {/if}
      {#each answer.notes_coded as note, index (index)}<p class="caption">
          {translate(note)}
        </p>{/each}
    {:else if typeof outcome === "string"}
      <p class="note bad">{outcome.replace("rows[0].", "")}</p>
    {:else if attempts.problem}
      <Failure {attempts} />
    {:else}
      <p class="caption">{text.loading}</p>
    {/if}
  </div>
</div>

<style>
  .form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 320px;
    align-items: start;
    gap: 16px;
    margin-bottom: 16px;
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(130px, 1fr));
    gap: 6px 10px;
  }
  label,
  .answer {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  small {
    display: block;
    min-height: 1lh;
    padding: 3px 0 0 7px;
    overflow-wrap: anywhere;
  }
  .unread {
    color: var(--warn);
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .answer {
    position: sticky;
    top: 56px;
    align-content: start;
    gap: 4px;
    min-height: 130px;
    padding: 12px 14px;
    border-radius: 12px;
    background: var(--ground);
    overflow-wrap: anywhere;
  }
  b {
    color: var(--accent);
    font-size: 24px;
    line-height: 1.2;
  }
  .chance {
    display: flex;
    justify-content: space-between;
    gap: 8px;
    padding: 2px 8px;
    border-radius: 6px;
    background: linear-gradient(
      to right,
      color-mix(in srgb, var(--accent) 25%, var(--paper)) var(--share),
      var(--paper) 0
    );
    white-space: nowrap;
  }
  @media (max-width: 700px) {
    .form {
      grid-template-columns: minmax(0, 1fr);
    }
    .answer {
      position: static;
    }
  }
</style>
