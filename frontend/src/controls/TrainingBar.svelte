<script lang="ts">
  import type { Training } from "../api/types";
  import DataMenu from "../data/DataMenu.svelte";
  import { catalog } from "../state/catalog";
  import { panes } from "../state/panes.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Choice from "../ui/Choice.svelte";
  import Field from "../ui/Field.svelte";
  import Popover from "../ui/Popover.svelte";
  import Switch from "../ui/Switch.svelte";
  import { BATCH_SIZES, EPOCHS, RATES } from "./ladders";
  import MoreSettings from "./MoreSettings.svelte";
  import TrainingNumber from "./TrainingNumber.svelte";

  const playground = usePlayground();
  const train = $derived(playground.spec.train);
  const words = text.training;

  const optimizerNames = Object.fromEntries(
    Object.entries(catalog.optimizers).map(([name, { label }]) => [name, label]),
  ) as Record<Training["optimizer"], string>;

  const set = (changes: Partial<Training>) => playground.edit({ train: { ...train, ...changes } });

  /** What the run had while it had an end. */
  let ended: Pick<Training, "epochs" | "schedule"> = { epochs: 200, schedule: "constant" };

  /** A schedule needs an end to fall towards, so it goes and comes back with the end. */
  function setEpochs(epochs: number | null) {
    if (train.epochs === null)
      return set({ epochs, schedule: epochs ? ended.schedule : "constant" });
    ended = { epochs: train.epochs, schedule: train.schedule };
    set({ epochs, schedule: epochs ? train.schedule : "constant" });
  }
</script>

{#snippet speed(stacked: boolean)}
  <Field about={text.player.speed} {stacked}>
    <Choice
      about={text.player.speed}
      value={playground.player.speed}
      options={text.player.speeds}
      onchange={playground.setSpeed}
    />
  </Field>
{/snippet}

{#snippet amounts(stacked: boolean)}
  <TrainingNumber
    key="batch_size"
    min={1}
    whole
    blank={words.allRows}
    ladder={BATCH_SIZES}
    plain={stacked}
    {stacked}
  />
  <TrainingNumber
    key="epochs"
    min={1}
    whole
    blank="∞"
    ladder={EPOCHS}
    plain={stacked}
    {stacked}
    onchange={setEpochs}
  />
{/snippet}

<div class="settings">
  {#if !panes.hasDataPanel}
    <div><span class="caption">{text.data.title}</span><DataMenu /></div>
  {/if}
  {#if playground.shows("optimizer")}
    <Field about={words.optimizer} notation={catalog.optimizers[train.optimizer]} stacked>
      <Choice
        about={words.optimizer}
        value={train.optimizer}
        options={optimizerNames}
        onchange={(optimizer) => set({ optimizer })}
      />
    </Field>
  {/if}
  <TrainingNumber
    key="lr"
    ladder={RATES}
    stacked
    value={playground.rate}
    onchange={(lr) => playground.setRate(lr!)}
  />
  {#if panes.isPresenting}{@render speed(true)}{/if}
  {#if panes.hasDataPanel}<div class="amounts">{@render amounts(true)}</div>{/if}

  <Popover>
    {#snippet opener(attributes)}
      <Button about={words.more} icon="sliders" bare={panes.isStacked} {...attributes} />
    {/snippet}
    {#if !panes.isPresenting}{@render speed(false)}{/if}
    {#if !panes.hasDataPanel}{@render amounts(false)}{/if}
    {#if playground.shows("epochs")}
      <Field about={words.endless}>
        <Switch
          about={words.endless}
          on={train.epochs === null}
          onchange={(on) => setEpochs(on ? null : ended.epochs)}
        />
      </Field>
    {/if}
    {#if playground.shows("more")}<MoreSettings />{/if}
  </Popover>
</div>

<style>
  .settings {
    --control-width: 100%;
    display: flex;
    flex: 1 1 400px;
    align-items: end;
    max-width: max-content;
    gap: 8px;
    min-width: 0;
    white-space: nowrap;
  }
  .settings > :global(:where(div:not([popover]))) {
    flex: 1 1 auto;
    width: 8.4em;
    min-width: 0;
  }
  .settings > .amounts {
    display: flex;
    gap: 8px;
    width: 14em;
  }
  .amounts > :global(*) {
    flex: 1 1 0;
    min-width: 0;
  }
  .caption {
    display: block;
    margin-bottom: 1px;
  }
</style>
