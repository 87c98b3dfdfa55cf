<!-- One of the training settings that is a number. -->
<script lang="ts">
  import type { Training } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { notation } from "../text/notation";
  import Field from "../ui/Field.svelte";
  import NumberBox, { type NumberRules } from "../ui/NumberBox.svelte";

  type NumberKey = {
    [Key in keyof Training]: Training[Key] extends number | null ? Key : never;
  }[keyof Training];

  interface Props extends NumberRules {
    key: NumberKey;
    stacked?: boolean;
    /** For a setting that is more than its place in the spec. */
    value?: number;
    onchange?: (value: number | null) => void;
  }
  let { key, stacked, value, onchange, ...rules }: Props = $props();

  const playground = usePlayground();
  const train = $derived(playground.spec.train);
  const about = $derived(text.training[key]);
</script>

{#if playground.shows(key)}
  <Field {about} notation={notation.training[key]} {stacked}>
    <NumberBox
      {about}
      value={value ?? train[key]}
      isRefused={playground.refusal?.complaints.some(({ path }) => path.join() === `train,${key}`)}
      onchange={onchange ?? ((value) => playground.edit({ train: { ...train, [key]: value } }))}
      {...rules}
    />
  </Field>
{/if}
