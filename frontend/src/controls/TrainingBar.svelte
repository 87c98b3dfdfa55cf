<script lang="ts">
  import type { Training } from "../api/types";
  import { catalog, lossOf } from "../state/catalog";
  import { usePlayground } from "../state/playground.svelte";
  import { same } from "../state/same";
  import { text } from "../text";
  import type { Described } from "../text/described";
  import { notation } from "../text/notation";
  import Button from "../ui/Button.svelte";
  import Choice from "../ui/Choice.svelte";
  import Field from "../ui/Field.svelte";
  import NumberBox, { type NumberRules } from "../ui/NumberBox.svelte";
  import Popover from "../ui/Popover.svelte";
  import Switch from "../ui/Switch.svelte";
  import InitFields from "./InitFields.svelte";
  import {
    around,
    BATCH_SIZES,
    BETAS,
    EPOCHS,
    PENALTIES,
    RATES,
    SMOOTHINGS,
    TENTHS,
  } from "./ladders";

  type NumberKey = {
    [Key in keyof Training]: Training[Key] extends number | null ? Key : never;
  }[keyof Training];

  const playground = usePlayground();
  const train = $derived(playground.spec.train);
  const words = text.training;

  const dataNames = $derived(
    Object.fromEntries(
      [...playground.datasets, playground].map(({ spec: { data } }) => [
        data.name,
        playground.tables.titleOf(data.name),
      ]),
    ),
  );

  const optimizerNames = Object.fromEntries(
    Object.entries(catalog.optimizers).map(([name, { label }]) => [name, label]),
  ) as Record<Training["optimizer"], string>;
  const optimizer = $derived(catalog.optimizers[train.optimizer]);

  const task = $derived(playground.inspection.task);
  const hasClasses = $derived(catalog.tasks[task].has_classes);
  /** By what `train.loss` holds, with the task's name for null. */
  const lossNames = $derived.by(() => {
    const names = [task, ...Object.keys(catalog.tasks[task].other_losses), train.loss ?? task];
    const losses: Record<string, Described> = text.network.losses;
    return Object.fromEntries(names.map((name) => [name, losses[name].label]));
  });

  /** One that does not apply stays in sight until it is set back, since it brings a warning. */
  const offers = (key: keyof Training, applies = optimizer.settings.includes(key)) =>
    applies || !same(train[key], catalog.train[key]);

  const set = (changes: Partial<Training>) => playground.edit({ train: { ...train, ...changes } });

  /** It needs a momentum. */
  const setNesterov = (nesterov: boolean) =>
    set({ nesterov, momentum: nesterov ? train.momentum || 0.9 : train.momentum });

  let lastEpochs = 200;

  /** A schedule needs an end to fall towards. */
  function toggleEndless() {
    if (train.epochs === null) return set({ epochs: lastEpochs });
    lastEpochs = train.epochs;
    set({ epochs: null, schedule: "constant" });
  }
</script>

{#snippet number(key: NumberKey, rules: NumberRules, stacked = false)}
  {#if playground.shows(key)}<Field about={words[key]} notation={notation.training[key]} {stacked}>
      <NumberBox
        about={words[key]}
        value={key === "lr" ? playground.rate : train[key]}
        isRefused={playground.refusal?.complaints.some(
          ({ path }) => path.join() === `train,${key}`,
        )}
        onchange={(value) => (key === "lr" ? playground.setRate(value!) : set({ [key]: value }))}
        {...rules}
      />
    </Field>{/if}
{/snippet}

<div class="settings">
  {#if playground.shows("data")}<div class="data">
      <Field about={text.data.choice} stacked>
        <Choice
          about={text.data.choice}
          value={playground.spec.data.name}
          options={dataNames}
          onchange={(name) => playground.chooseData(name)}
        />
      </Field>
    </div>{/if}
  <div class="narrow">
    <Field about={text.player.speed} stacked>
      <Choice
        about={text.player.speed}
        value={playground.player.speed}
        options={text.player.speeds}
        onchange={playground.setSpeed}
      />
    </Field>
  </div>
  {#if playground.shows("optimizer")}<Field about={words.optimizer} notation={optimizer} stacked>
      <Choice
        about={words.optimizer}
        value={train.optimizer}
        options={optimizerNames}
        onchange={(optimizer) => set({ optimizer })}
      />
    </Field>{/if}
  {@render number("lr", { ladder: RATES }, true)}
  {@render number(
    "batch_size",
    { min: 1, whole: true, blank: words.allRows, ladder: BATCH_SIZES },
    true,
  )}
  {@render number("epochs", { min: 1, whole: true, blank: "∞", ladder: EPOCHS }, true)}
  {#if playground.shows("epochs")}<Button
      about={words.endless}
      icon="endless"
      bare
      aria-pressed={train.epochs === null}
      onclick={toggleEndless}
    />{/if}

  {#if playground.shows("more")}<Popover about={words.more}>
      {#if train.lr_changes.length}
        <Button
          about={words.forgetChanges(train.lr_changes.length)}
          icon="close"
          onclick={() => set({ lr_changes: [] })}
        />
      {/if}
      <InitFields
        init={playground.spec.init}
        onchange={(init) => playground.edit({ init: init! })}
      />
      <Field about={words.schedule} notation={notation.schedules[train.schedule]}>
        <Choice
          about={words.schedule}
          value={train.schedule}
          options={words.schedules}
          onchange={(schedule) => set({ schedule })}
        />
      </Field>
      {#if train.schedule === "step"}
        {@render number("step_size", { min: 1, whole: true, blank: "⅓" })}
        {@render number("gamma", { max: 1 })}
      {/if}
      {#if offers("momentum")}{@render number("momentum", { max: 1, ladder: TENTHS })}{/if}
      {#if offers("nesterov")}
        <Field about={words.nesterov} notation={notation.training.nesterov}>
          <Switch about={words.nesterov} on={train.nesterov} onchange={setNesterov} />
        </Field>
      {/if}
      {#if offers("betas")}
        {#each words.eachBeta as about, index (index)}
          <Field {about} notation={notation.training.betas}>
            <NumberBox
              {about}
              value={train.betas[index]}
              max={1}
              ladder={BETAS}
              onchange={(beta) => set({ betas: train.betas.with(index, beta) })}
            />
          </Field>
        {/each}
      {/if}
      {#if Object.keys(lossNames).length > 1}
        <Field about={words.loss} notation={lossOf(task, train)}>
          <Choice
            about={words.loss}
            value={(train.loss ?? task) as string}
            options={lossNames}
            onchange={(name) => set({ loss: name === task ? null : (name as Training["loss"]) })}
          />
        </Field>
      {/if}
      {#if offers("label_smoothing", hasClasses)}
        {@render number("label_smoothing", { max: 1, ladder: SMOOTHINGS })}
      {/if}
      {@render number("weight_decay", { ladder: PENALTIES })}
      {@render number("l1", { ladder: PENALTIES })}
      {@render number("clip_norm", { blank: text.none })}
      {@render number("patience", { min: 1, whole: true, blank: text.none })}
      {#if train.patience && hasClasses}
        <Field about={words.monitor}>
          <Choice
            about={words.monitor}
            value={train.monitor}
            options={words.monitors}
            onchange={(monitor) => set({ monitor })}
          />
        </Field>
      {/if}
      {@render number("seed", { whole: true, ladder: around(train.seed) })}
    </Popover>{/if}
</div>

<style>
  .settings {
    --control-width: 100px;
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 6px 8px;
  }
  .narrow {
    --control-width: 84px;
  }
  /* Only where the data panel is below the first screen. */
  @media (min-width: 1101px) {
    .data {
      display: none;
    }
  }
  @media (pointer: coarse) {
    .settings {
      --control-width: 104px;
      --stepper-width: 28px;
    }
  }
  @media (max-width: 900px) {
    .settings {
      --control-width: 94px;
      --stepper-width: 24px;
      gap: 6px;
    }
  }
</style>
