<script lang="ts">
  import type { Init } from "../api/types";
  import { text } from "../text";
  import { notation } from "../text/notation";
  import Choice from "../ui/Choice.svelte";
  import Field from "../ui/Field.svelte";
  import NumberBox from "../ui/NumberBox.svelte";

  interface Props {
    /** Null follows `inherited`, which is offered as a choice only where it is given. */
    init: Init | null;
    inherited?: Init;
    onchange: (init: Init | null) => void;
  }
  let { init, inherited, onchange }: Props = $props();

  const SCALES: Partial<Record<Init["scheme"], "std" | "bound">> = {
    normal: "std",
    uniform: "bound",
  };

  const options = $derived({
    ...(inherited && { inherit: text.init.inherit }),
    ...text.init.schemes,
  } as Record<Init["scheme"] | "inherit", string>);
  const scale = $derived(init && SCALES[init.scheme]);
</script>

<Field about={text.init.scheme} notation={notation.inits[(init ?? inherited!).scheme]}>
  <Choice
    about={text.init.scheme}
    value={init?.scheme ?? "inherit"}
    {options}
    onchange={(scheme) =>
      onchange(scheme === "inherit" ? null : { ...(init ?? inherited!), scheme })}
  />
</Field>
{#if init && scale}
  <Field about={text.init[scale]}>
    <NumberBox
      about={text.init[scale]}
      value={init[scale]}
      onchange={(value) => onchange({ ...init, [scale]: value })}
    />
  </Field>
{/if}
