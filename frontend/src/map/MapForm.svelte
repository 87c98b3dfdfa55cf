<!-- One or two settings of the network on show, each from one end to another. -->
<script lang="ts">
  import { settingName } from "../compare/naming";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Choice from "../ui/Choice.svelte";
  import Field from "../ui/Field.svelte";
  import NumberBox from "../ui/NumberBox.svelte";
  import { usualRanges, valuesIn } from "./ranges";

  const MOST_STEPS = 32;
  const SEEDS_OF_ONE_SETTING = 5;

  const playground = usePlayground();
  const words = text.map;

  const { large } = playground.inspection;
  const ranges = usualRanges(playground.spec, large);
  const axis = (path: string) => ({ path, ...ranges[path] });
  const hasWidth = playground.spec.layers.some(({ type, enabled }) => type === "linear" && enabled);

  const axes = $state([axis("train.lr"), axis(hasWidth ? "width" : "train.batch_size")]);
  let steps = $state(large ? 4 : 20);

  const vary = $derived(
    Object.fromEntries(
      axes.filter(({ path }) => path).map((each) => [each.path, valuesIn(each, steps)]),
    ),
  );
  const groups = $derived(Object.values(vary).reduce((product, { length }) => product * length, 1));
  const seeds = $derived(axes[1].path ? 1 : SEEDS_OF_ONE_SETTING);

  /** The other row's setting is not on offer. */
  function optionsOf(index: number) {
    const paths = Object.keys(ranges).filter((path) => path !== axes[1 - index].path);
    const options = Object.fromEntries(paths.map((path) => [path, settingName(path)]));
    return index ? { ...options, "": text.compare.nothing } : options;
  }
</script>

<div class="form" role="group" aria-label={words.title}>
  {#each axes as each, index (index)}
    <div class="axis">
      <Choice
        about={words.axis(index + 1)}
        value={each.path}
        options={optionsOf(index)}
        onchange={(path) => (axes[index] = axis(path))}
      />
      {#each each.path ? (["from", "to"] as const) : [] as end (end)}
        {#if end === "to"}<span aria-hidden="true">–</span>{/if}
        <NumberBox
          about={words[end](index + 1)}
          value={each[end]}
          min={each.whole ? 1 : each.isLogarithmic ? 1e-12 : 0}
          whole={each.whole}
          onchange={(value) => (each[end] = value)}
        />
      {/each}
    </div>
  {/each}
  <div class="start">
    <Field about={words.steps}>
      <NumberBox
        about={words.steps}
        value={steps}
        min={2}
        max={MOST_STEPS}
        whole
        ladder={[3, 4, 6, 8, 12, 16, 20, MOST_STEPS]}
        onchange={(value) => (steps = value)}
      />
    </Field>
    <span class="caption">{text.compare.size(groups, seeds)}</span>
    <Button
      about={words.start}
      icon="play"
      primary
      onclick={() => playground.comparer.sweep({ spec: playground.spec, vary, seeds })}
    />
  </div>
  <p class="caption">{seeds > 1 ? words.whyOne : words.whyTwo}</p>
</div>

<style>
  .form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .axis {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr) 8px minmax(0, 2fr);
    align-items: center;
    gap: 8px;
  }
  .start {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .start span {
    flex: 1 0 auto;
  }
</style>
