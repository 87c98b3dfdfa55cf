<!-- The name of the input column, which opens the choice of what is known of each point. -->
<script lang="ts">
  import type { Data, Feature } from "../api/types";
  import { featureName, featuresOf } from "../data/features";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Icon from "../ui/Icon.svelte";
  import Popover from "../ui/Popover.svelte";

  const playground = usePlayground();
  const about = text.data.features;

  const data = $derived(playground.spec.data);
  const chosen = $derived<Feature[]>("features" in data ? data.features : []);
  const offered = $derived(featuresOf(playground.inspection.problem.columns));

  function toggle(feature: Feature) {
    const features = offered.filter((each) => chosen.includes(each) !== (each === feature));
    if (features.length) playground.edit({ data: { ...data, features } as Data });
  }
</script>

<Popover>
  {#snippet opener(attributes)}
    <button class="name" title={about.hint} {...attributes}>
      {text.network.input.label}<Icon name="down" size={11} />
    </button>
  {/snippet}
  <p class="caption">{about.hint}</p>
  <div role="group" aria-label={about.label}>
    {#each offered as feature (feature)}
      <button
        class="button"
        aria-pressed={chosen.includes(feature)}
        onclick={() => toggle(feature)}
      >
        {featureName(feature)}
      </button>
    {/each}
  </div>
</Popover>

<style>
  .name {
    display: flex;
    align-items: center;
    justify-content: center;
    width: 100%;
    height: 25px;
  }
  div {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 4px;
  }
  .button {
    border: 1px solid var(--line);
  }
  .button[aria-pressed="true"] {
    border-color: var(--accent);
  }
</style>
