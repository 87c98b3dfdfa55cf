<script lang="ts" generics="Value extends string">
  import type { Described } from "../text/described";

  interface Props {
    about: Described;
    value: Value;
    options: Record<Value, string>;
    onchange: (value: Value) => void;
  }
  let { about, value, options, onchange }: Props = $props();
</script>

<select
  class="box"
  aria-label={about.label}
  {value}
  onchange={(event) => onchange(event.currentTarget.value as Value)}
>
  {#each Object.entries<string>(options) as [key, label] (key)}
    <option value={key}>{label}</option>
  {/each}
</select>
