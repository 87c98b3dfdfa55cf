<!-- What the data gives the network. For points, the features are switched on and off here. -->
<script lang="ts">
  import type { Data, Feature } from "../api/types";
  import { featureName, featuresOf } from "../data/features";
  import { text } from "../text";
  import { useEditor } from "./editor.svelte";
  import Lane from "./Lane.svelte";

  const { playground } = useEditor();
  const words = text.network;

  const data = $derived(playground.spec.data);
  const problem = $derived(playground.inspection.problem);
  const chosen = $derived<Feature[]>("features" in data ? data.features : []);
  const offered = $derived(chosen.length ? featuresOf(problem.columns) : []);
  const names = $derived.by(() => {
    if (chosen.length) return chosen.map(featureName);
    if (problem.layout.length) return problem.layout.map(({ column }) => column);
    return problem.picture ? [] : problem.columns;
  });

  function toggle(feature: Feature) {
    const features = offered.filter((each) => chosen.includes(each) !== (each === feature));
    if (features.length) playground.edit({ data: { ...data, features } as Data });
  }
</script>

<Lane
  key="input"
  label={words.input.label}
  hue="var(--soft-ink)"
  outputs={problem.inputs}
  {names}
  hasTiles={!problem.picture}
>
  {#snippet head()}<span class="name" title={words.input.hint}>{words.input.label}</span>{/snippet}
  {#snippet unit()}<div class="input"></div>{/snippet}
  {#snippet controls()}
    {#if offered.length && playground.shows("features")}
      <div
        class="features"
        role="group"
        aria-label={text.data.features.label}
        title={text.data.features.hint}
      >
        {#each offered as feature (feature)}
          <button aria-pressed={chosen.includes(feature)} onclick={() => toggle(feature)}>
            {featureName(feature)}
          </button>
        {/each}
      </div>
    {/if}
  {/snippet}
</Lane>

<style>
  .name {
    padding: 6px 0 4px;
  }
  .input {
    width: min(var(--unit), 22px);
    aspect-ratio: 1;
    border: 1.5px solid;
    border-radius: 22%;
    background: var(--paper);
  }
  .features {
    display: grid;
    grid-template-columns: 35px 35px;
    gap: 2px;
    margin-top: 16px;
  }
  button {
    height: 21px;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--paper);
    color: var(--soft-ink);
    font-size: 10.5px;
    letter-spacing: -0.03em;
    white-space: nowrap;
  }
  button[aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--paper);
  }
</style>
