<!-- The row of a list for something that can no longer be read. -->
<script lang="ts">
  import type { Damaged } from "../api/types";
  import { translate } from "../text";
  import type { Described } from "../text/described";
  import DeleteButton from "./DeleteButton.svelte";

  interface Props {
    item: Damaged;
    /** The list's columns before that of the bin. */
    columns: number;
    about: Described;
    onconfirm: () => void;
  }
  let { item, columns, about, onconfirm }: Props = $props();
</script>

<tr>
  <td colspan={columns}>
    {#if item.name && item.name !== item.id}<b>{item.name}</b>{/if}
    <span>{translate(item.error_coded)}</span>
  </td>
  <td class="bin"><DeleteButton {about} bare {onconfirm} /></td>
</tr>

<style>
  b {
    margin-right: 8px;
    font-weight: 600;
  }
  span {
    color: var(--warn);
  }
</style>
