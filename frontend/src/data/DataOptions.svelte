<!-- The settings of the chosen data set. Each is shown where the spec has that key. -->
<script lang="ts">
  import type { Data } from "../api/types";
  import { around, SAMPLES, UNITS } from "../controls/ladders";
  import { usePlayground } from "../state/playground.svelte";
  import WayOut from "../tables/WayOut.svelte";
  import { text } from "../text";
  import { notation } from "../text/notation";
  import Button from "../ui/Button.svelte";
  import Choice from "../ui/Choice.svelte";
  import Field from "../ui/Field.svelte";
  import NumberBox, { type NumberRules } from "../ui/NumberBox.svelte";
  import Switch from "../ui/Switch.svelte";
  import Brushes from "./Brushes.svelte";

  type Key =
    "samples" | "inputs" | "classes" | "val_fraction" | "test_fraction" | "rotate" | "seed";

  const playground = usePlayground();
  const words = text.data;
  const data = $derived(playground.spec.data);
  let pull = {};

  const set = (changes: object, gesture?: object) =>
    playground.edit({ data: { ...data, ...changes } as Data }, gesture);

  /** The other task has other losses, and may have no labels to smooth. */
  const setTask = (task: "classification" | "regression") =>
    playground.edit({
      data: { ...data, task } as Data,
      train: { ...playground.spec.train, loss: null, label_smoothing: 0 },
    });

  const guess = $derived(
    playground.inspection.warnings.find(({ code }) => code === "task_guessed"),
  );
</script>

{#snippet number(key: Key, value: number, rules: NumberRules)}
  {#if playground.shows(key)}<Field about={words[key]} notation={notation.data[key]}>
      <NumberBox
        about={words[key]}
        {value}
        onchange={(value) => set({ [key]: value })}
        {...rules}
      />
    </Field>{/if}
{/snippet}

{#snippet toggle(key: "standardize" | "shuffle_pixels", on: boolean)}
  <Field about={words[key]} notation={notation.data[key]}>
    <Switch about={words[key]} {on} onchange={(on) => set({ [key]: on })} />
  </Field>
{/snippet}

{#if "points" in data}<Brushes />{/if}
{#if "target" in data}<Button
    about={text.tables.suggest}
    icon="spark"
    onclick={playground.suggest}
  />{/if}
{#if guess}
  <WayOut
    warning={guess}
    task={playground.inspection.task}
    onchange={({ task }) => setTask(task!)}
  />
{/if}
{#if "noise" in data && playground.shows("noise")}
  <Field about={{ ...words.noise, label: `${words.noise.label} ${data.noise}` }}>
    <input
      type="range"
      aria-label={words.noise.label}
      max="1"
      step="0.05"
      value={data.noise}
      oninput={(event) => set({ noise: event.currentTarget.valueAsNumber }, pull)}
      onchange={() => (pull = {})}
    />
  </Field>
{/if}
{#if "samples" in data}
  {@render number("samples", data.samples, { min: 1, whole: true, ladder: SAMPLES })}
{/if}
{#if "inputs" in data}
  {@render number("inputs", data.inputs, { min: 1, whole: true, ladder: UNITS })}
  <Field about={words.task}>
    <Choice about={words.task} value={data.task} options={words.tasks} onchange={setTask} />
  </Field>
{/if}
{#if "classes" in data && !("task" in data && data.task === "regression")}
  {@render number("classes", data.classes, {
    min: 2,
    whole: true,
    ladder: around(data.classes, 2),
  })}
{/if}
{#if "val_fraction" in data}{@render number("val_fraction", data.val_fraction, { max: 1 })}{/if}
{#if "test_fraction" in data}{@render number("test_fraction", data.test_fraction, { max: 1 })}{/if}
{#if "rotate" in data}
  {@render number("rotate", data.rotate, { max: 180, ladder: [0, 5, 10, 20, 45, 90, 180] })}
  {@render toggle("standardize", data.standardize)}
  {@render toggle("shuffle_pixels", data.shuffle_pixels)}
{/if}
{#if playground.shows("data")}{@render number("seed", data.seed, {
    whole: true,
    ladder: around(data.seed),
  })}{/if}

<style>
  input {
    margin: 0;
  }
</style>
