<!-- A table of stored things. On a phone each row is a card, whose first cell is its heading. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { head, children }: { head?: Snippet; children: Snippet } = $props();
</script>

<table class="sheet figure">
  {#if head}<thead><tr>{@render head()}</tr></thead>{/if}
  <tbody>{@render children()}</tbody>
</table>

<style>
  tbody :global {
    td:first-child {
      overflow-wrap: anywhere;
    }
    td:first-child > .link {
      height: auto;
      min-height: 30px;
      padding-inline: 0;
      text-align: start;
      white-space: normal;
    }
  }
  @media (max-width: 700px) {
    thead {
      display: none;
    }
    tbody :global {
      tr {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 2px 12px;
        padding: 8px 6px 4px;
        border-bottom: 1px solid var(--line);
      }
      td {
        padding: 0;
        border: 0;
        overflow-wrap: anywhere;
      }
      td:first-child {
        width: 100%;
      }
      td:empty {
        display: none;
      }
      td.bin {
        width: 150px;
        min-width: 0;
        margin-left: auto;
      }
    }
  }
</style>
