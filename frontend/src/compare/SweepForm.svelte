<!-- Up to two settings of the network on show, each with its values. -->
<script lang="ts">
  import type { Measure } from "../curves/series";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Choice from "../ui/Choice.svelte";
  import Field from "../ui/Field.svelte";
  import NumberBox from "../ui/NumberBox.svelte";
  import { plainPath, settingName } from "./naming";
  import { readValues } from "./values";

  const playground = usePlayground();
  const words = text.compare;

  const { lr } = playground.spec.train;
  const USUAL: Record<keyof typeof words.settings, string> = {
    width: playground.inspection.large ? "64, 128, 256" : "4, 16, 64",
    depth: "1, 2, 3",
    activation: `ReLU, Tanh, Sigmoid, ${text.none}`,
    "train.lr": [0.3, 1, 3].map((factor) => +(factor * lr).toPrecision(2)).join(", "),
    "train.batch_size": "16, 64, 256",
    "train.optimizer": "SGD, Adam",
    "train.weight_decay": "0, 0.001, 0.03",
    "init.scheme": "default, He, Xavier",
  };
  const layerNames = Object.entries(text.network.layers).map(([type, { label }]) => [type, label]);
  /** The page's names for choices, which can be typed as they are shown. */
  const NAMES: Record<string, Record<string, string>> = {
    activation: { ...Object.fromEntries(layerNames), none: text.none },
    type: Object.fromEntries(layerNames),
    scheme: text.init.schemes,
    schedule: text.training.schedules,
    monitor: text.training.monitors,
  };
  const options = { nothing: words.nothing, ...words.settings, path: words.byPath };
  type Setting = keyof typeof options;

  const row = (setting: Setting) => ({
    setting,
    path: "layers[0].units",
    values: setting === "nothing" || setting === "path" ? "" : USUAL[setting],
  });
  const rows = $state([row("depth"), row("nothing")]);
  let seeds = $state(5);
  let by = $state<Measure>("loss");
  let name = $state("");

  const varied = $derived(
    rows
      .filter(({ setting }) => setting !== "nothing")
      .map(({ setting, path, values }) => {
        const key = setting === "path" ? path.trim() : setting;
        return [key, readValues(values, NAMES[key.split(".").at(-1)!])] as const;
      }),
  );
  const groups = $derived(varied.reduce((product, [, { length }]) => product * length, 1));
  const isTwice = $derived(varied.length > new Set(varied.map(([path]) => plainPath(path))).size);

  function start() {
    const vary = Object.fromEntries(varied);
    playground.comparer.sweep({ spec: playground.spec, vary, seeds, by, name });
  }
</script>

<div class="form">
  {#each rows as each, index (index)}
    <div class="row">
      <Choice
        about={words.setting(index + 1)}
        value={each.setting}
        {options}
        onchange={(setting) => (rows[index] = row(setting))}
      />
      {#if each.setting === "path"}
        <input
          class="box"
          aria-label={words.path.label}
          title={words.path.hint}
          bind:value={each.path}
        />
      {/if}
      {#if each.setting !== "nothing"}
        <input class="box" aria-label={words.values(index + 1)} bind:value={each.values} />
      {/if}
    </div>
  {/each}
  {#if isTwice}
    <p class="note bad" role="alert">{words.twice(settingName(varied[0][0], playground.spec))}</p>
  {/if}
  <div class="row">
    {#if playground.inspection.task !== "regression"}
      <Choice
        about={words.by}
        value={by}
        options={words.bestBy}
        onchange={(value) => (by = value)}
      />
    {/if}
    <input
      class="box"
      aria-label={words.name.label}
      placeholder={words.name.hint}
      maxlength="200"
      bind:value={name}
    />
  </div>
  <div class="row">
    <Field about={words.seeds}>
      <NumberBox
        about={words.seeds}
        value={seeds}
        min={1}
        whole
        ladder={[1, 3, 5, 10, 20, 32]}
        onchange={(value) => (seeds = value)}
      />
    </Field>
    <span class="caption">{words.size(groups, seeds)}</span>
    <Button about={words.start} icon="play" primary disabled={isTwice} onclick={start} />
  </div>
  <p class="caption">{words.why}</p>
</div>

<style>
  .form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  input {
    flex: 1 1 170px;
  }
  span {
    flex: 1;
  }
</style>
