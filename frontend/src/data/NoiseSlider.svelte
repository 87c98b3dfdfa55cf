<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Field from "../ui/Field.svelte";

  let { stacked = false }: { stacked?: boolean } = $props();

  const playground = usePlayground();
  const about = text.data.noise;
  const data = $derived(playground.spec.data);
  let pull = {};
</script>

{#if "noise" in data && playground.shows("noise")}
  <Field about={{ ...about, label: `${about.label} ${data.noise}` }} {stacked}>
    <input
      type="range"
      aria-label={about.label}
      max="1"
      step="0.05"
      value={data.noise}
      oninput={(event) =>
        playground.edit({ data: { ...data, noise: event.currentTarget.valueAsNumber } }, pull)}
      onchange={() => (pull = {})}
    />
  </Field>
{/if}

<style>
  input {
    margin: 0;
  }
</style>
