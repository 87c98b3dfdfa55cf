<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";
  import type { Described } from "../text/described";
  import Icon, { type IconName } from "./Icon.svelte";

  interface Props extends Omit<HTMLButtonAttributes, "about"> {
    about: Described;
    icon: IconName;
    /** Show the icon alone. */
    bare?: boolean;
    small?: boolean;
    primary?: boolean;
  }
  let { about, icon, bare = false, small = false, primary = false, ...rest }: Props = $props();
</script>

<button
  class={["button", { small, primary }]}
  title={about.hint}
  aria-label={about.label}
  {...rest}
>
  <Icon name={icon} size={bare && !small ? 18 : 16} />{#if !bare}{about.label}{/if}
</button>
