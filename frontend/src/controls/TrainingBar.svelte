<script lang="ts">
  import type { DataName, Training } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Choice from "../ui/Choice.svelte";
  import Field from "../ui/Field.svelte";
  import NumberBox, { type NumberRules } from "../ui/NumberBox.svelte";
  import Popover from "../ui/Popover.svelte";
  import InitFields from "./InitFields.svelte";
  import { around, BATCH_SIZES, EPOCHS, PENALTIES, RATES, TENTHS } from "./ladders";

  const playground = usePlayground();
  const train = $derived(playground.spec.train);
  const words = text.training;

  const dataNames = Object.fromEntries(
    Object.entries(text.data.sets).map(([name, { label }]) => [name, label]),
  ) as Record<DataName, string>;

  const set = (changes: Partial<Training>) => playground.edit({ train: { ...train, ...changes } });
</script>

{#snippet number(
  key: Exclude<keyof Training, "optimizer" | "schedule">,
  rules: NumberRules,
  stacked = false,
)}
  <Field about={words[key]} {stacked}>
    <NumberBox
      about={words[key]}
      value={train[key]}
      isRefused={playground.refusal?.complaints.some(({ path }) => path.join() === `train,${key}`)}
      onchange={(value) => set({ [key]: value })}
      {...rules}
    />
  </Field>
{/snippet}

<div class="settings">
  <div class="data">
    <Field about={text.data.choice} stacked>
      <Choice
        about={text.data.choice}
        value={playground.spec.data.name}
        options={dataNames}
        onchange={(name) => playground.chooseData(name)}
      />
    </Field>
  </div>
  <Field about={words.optimizer} stacked>
    <Choice
      about={words.optimizer}
      value={train.optimizer}
      options={words.optimizers}
      onchange={(optimizer) => set({ optimizer })}
    />
  </Field>
  {@render number("lr", { ladder: RATES }, true)}
  {@render number("batch_size", { min: 1, whole: true, ladder: BATCH_SIZES }, true)}
  {@render number("epochs", { min: 1, whole: true, blank: "∞", ladder: EPOCHS }, true)}

  <Popover about={words.more}>
    <InitFields init={playground.spec.init} onchange={(init) => playground.edit({ init: init! })} />
    <Field about={words.schedule}>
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
    {#if train.optimizer === "sgd" || train.momentum}
      {@render number("momentum", { max: 1, ladder: TENTHS })}
    {/if}
    {@render number("weight_decay", { ladder: PENALTIES })}
    {@render number("l1", { ladder: PENALTIES })}
    {@render number("clip_norm", { blank: text.none })}
    {@render number("patience", { min: 1, whole: true, blank: text.none })}
    {@render number("seed", { whole: true, ladder: around(train.seed) })}
  </Popover>
</div>

<style>
  .settings {
    --control-width: 106px;
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 6px 12px;
  }
  /* Only where the data panel is below the first screen. */
  @media (min-width: 1101px) {
    .data {
      display: none;
    }
  }
  @media (pointer: coarse) {
    .settings {
      --control-width: 116px;
      --stepper-width: 32px;
    }
  }
</style>
