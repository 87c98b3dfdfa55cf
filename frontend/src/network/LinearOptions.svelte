<script lang="ts">
  import type { Spec } from "../api/types";
  import InitFields from "../controls/InitFields.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { notation } from "../text/notation";
  import Field from "../ui/Field.svelte";
  import Popover from "../ui/Popover.svelte";
  import Switch from "../ui/Switch.svelte";

  type Options = Spec["output"];
  let { options, onchange }: { options: Options; onchange: (changes: Partial<Options>) => void } =
    $props();

  const playground = usePlayground();
</script>

<Popover about={text.network.options} bare>
  <Field about={text.network.bias} notation={notation.bias}>
    <Switch about={text.network.bias} on={options.bias} onchange={(bias) => onchange({ bias })} />
  </Field>
  <InitFields
    init={options.init}
    inherited={playground.spec.init}
    onchange={(init) => onchange({ init })}
  />
</Popover>
