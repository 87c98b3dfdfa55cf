<!-- The training settings that are a click away. -->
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
  import NumberBox from "../ui/NumberBox.svelte";
  import Switch from "../ui/Switch.svelte";
  import InitFields from "./InitFields.svelte";
  import { around, BETAS, PENALTIES, SMOOTHINGS, TENTHS } from "./ladders";
  import TrainingNumber from "./TrainingNumber.svelte";

  const playground = usePlayground();
  const train = $derived(playground.spec.train);
  const words = text.training;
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
</script>

{#if train.lr_changes.length}
  <Button
    about={words.forgetChanges(train.lr_changes.length)}
    icon="close"
    onclick={() => set({ lr_changes: [] })}
  />
{/if}
<InitFields init={playground.spec.init} onchange={(init) => playground.edit({ init: init! })} />
<Field about={words.schedule} notation={notation.schedules[train.schedule]}>
  <Choice
    about={words.schedule}
    value={train.schedule}
    options={words.schedules}
    onchange={(schedule) => set({ schedule })}
  />
</Field>
{#if train.schedule === "step"}
  <TrainingNumber key="step_size" min={1} whole blank="⅓" />
  <TrainingNumber key="gamma" max={1} />
{/if}
{#if offers("momentum")}<TrainingNumber key="momentum" max={1} ladder={TENTHS} />{/if}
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
  <TrainingNumber key="label_smoothing" max={1} ladder={SMOOTHINGS} />
{/if}
<TrainingNumber key="weight_decay" ladder={PENALTIES} />
<TrainingNumber key="l1" ladder={PENALTIES} />
<TrainingNumber key="clip_norm" blank={text.none} />
<TrainingNumber key="patience" min={1} whole blank={text.none} />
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
<TrainingNumber key="seed" whole ladder={around(train.seed)} />
