<!-- The threshold of two classes. The counts follow it at once, and the run once it is let go. -->
<script lang="ts">
  import { api } from "../api/client";
  import type { Run, TwoClasses } from "../api/types";
  import { Action } from "../state/attempts.svelte";
  import { oneAtATime } from "../state/one-at-a-time";
  import { text } from "../text";
  import { amount, count, percent } from "../text/format";
  import Button from "../ui/Button.svelte";
  import Failure from "../ui/Failure.svelte";
  import { nearest, operatingPoint } from "./operating-point";
  import { seenFrom } from "./threshold";
  import ThresholdCharts from "./ThresholdCharts.svelte";

  let { run, two, onchange }: { run: Run; two: TwoClasses; onchange: (run: Run) => void } =
    $props();

  const words = text.report;
  const COUNTS = ["found", "missed", "falseAlarms", "passed"] as const;
  const SHARES = ["precision", "recall", "accuracy"] as const;
  const KEYS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

  const stepOf = (value: number) => nearest(two.thresholds, (each) => Math.abs(each - value));
  let step = $derived(stepOf(two.threshold));
  const threshold = $derived(two.thresholds[step]);
  /** The slider is about the same class as the charts and the counts. */
  const ofPositive = (value: number) => seenFrom(two.positive, two.labels, value);
  const shown = $derived(ofPositive(threshold));
  const usual = $derived(run.chosen_threshold ?? 0.5);
  const origin = $derived(
    threshold !== usual ? "own" : run.chosen_threshold === null ? "even" : "chosen",
  );
  const saving = new Action();

  const save = oneAtATime(() => {
    const wanted = step;
    return saving.run(async () => {
      step = wanted;
      const changed = await api.setThreshold(run.id, threshold).catch((error) => {
        step = stepOf(run.threshold!);
        throw error;
      });
      onchange(changed);
    });
  });

  function moveTo(place: number) {
    step = Math.max(0, Math.min(two.thresholds.length - 1, place));
    save();
  }

  /** The steps are uneven, so the slider's own keys could stop short of the next. */
  function onkeydown(event: KeyboardEvent) {
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    moveTo(step + KEYS[event.key] * (ofPositive(1) - ofPositive(0)));
  }
</script>

<section aria-label={words.threshold}>
  <div class="slider">
    <span>{words.predictsFrom(String(two.positive))}</span>
    <b class="figure" data-testid="threshold">{amount(shown, 4)}</b>
    <input
      type="range"
      min="0"
      max="1"
      step="any"
      aria-label={words.threshold}
      aria-valuetext={amount(shown, 4)}
      value={shown}
      oninput={(event) => (step = stepOf(ofPositive(event.currentTarget.valueAsNumber)))}
      onchange={save}
      {onkeydown}
    />
    <Button
      about={words.reset}
      icon="undo"
      small
      disabled={origin !== "own"}
      onclick={() => moveTo(stepOf(usual))}
    />
  </div>
  <Failure attempts={saving} />
  <ThresholdCharts {two} bind:step ondrop={save} />
  <table class="sheet figure">
    <thead>
      <tr>
        <th>{words.finding(String(two.positive))}</th>
        {#each [...COUNTS, ...SHARES] as key (key)}
          <th scope="col" title={words.figures[key].hint}>{words.figures[key].label}</th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each ["validation", "test"] as const as part (part)}
        {const point = $derived(operatingPoint(two[part], step))}
        <tr data-testid="{part}-counts">
          <th scope="row"><i class={part}></i>{words.parts[part]}</th>
          {#each COUNTS as key (key)}<td>{count(point[key])}</td>{/each}
          {#each SHARES as key (key)}
            <td>{point[key] === null ? "–" : percent(point[key])}</td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
  <p class="caption">{words.origins[origin]} {words.follows}</p>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    margin-top: 12px;
  }
  .slider {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  b {
    min-width: 7ch;
    font-size: 16px;
  }
  input {
    flex: 1 1 160px;
    height: 28px;
    accent-color: var(--accent);
    touch-action: pan-y;
  }
  td {
    width: 11%;
  }
  tbody th {
    white-space: nowrap;
  }
  thead th:first-child {
    overflow-wrap: anywhere;
  }
  i {
    display: inline-block;
    width: 9px;
    height: 9px;
    margin-right: 6px;
    border-radius: 50%;
    background: var(--train);
  }
  .validation {
    background: var(--accent);
  }
  @media (max-width: 700px) {
    /* The rows become columns. */
    table {
      display: grid;
      grid-template: repeat(8, auto) / repeat(3, minmax(0, 1fr));
      grid-auto-flow: column;
    }
    thead,
    tbody,
    tr {
      display: contents;
    }
    tr > :is(th, td) {
      width: auto;
      padding-inline: 4px;
      white-space: normal;
    }
  }
</style>
