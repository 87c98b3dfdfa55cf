<!-- A ring round one row's point, and beside it what the row is. -->
<script lang="ts">
  import type { Spaces } from "../api/types";
  import GreyPicture from "../result/GreyPicture.svelte";
  import { text } from "../text";
  import { amount } from "../text/format";
  import type { Size, Spot } from "../ui/frame";

  interface Props {
    spaces: Spaces;
    pixels?: Uint8Array;
    row: number;
    spot: Spot;
    size: Size;
  }
  let { spaces, pixels, row, spot, size }: Props = $props();

  const [actual, predicted] = $derived(
    [spaces.labels[row], spaces.predicted[row]].map((value) =>
      spaces.classes ? String(value) : amount(Number(value), 4),
    ),
  );
  const area = $derived((pixels?.length ?? 0) / spaces.labels.length);
</script>

<div class="ring" style:left="{spot[0]}px" style:top="{spot[1]}px">
  <div
    class={["card figure", { left: spot[0] > size.width / 2, above: spot[1] > size.height / 2 }]}
    role="status"
  >
    {#if pixels}<GreyPicture pixels={pixels.subarray(row * area, (row + 1) * area)} />{/if}
    <b>{text.space.actual(actual)}</b>
    <span class={{ wrong: spaces.classes && actual !== predicted }}>
      {text.space.predicted(predicted)}
    </span>
  </div>
</div>

<style>
  .ring {
    position: absolute;
    z-index: 1;
    width: 22px;
    height: 22px;
    border: 2px solid var(--ink);
    border-radius: 50%;
    translate: -50% -50%;
    pointer-events: none;
  }
  .card {
    position: absolute;
    inset: 0 auto auto 26px;
    display: grid;
    gap: 2px;
    width: max-content;
    max-width: 140px;
    padding: 8px;
    border-radius: 12px;
    background: var(--paper);
    box-shadow: var(--shadow);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  .card :global(canvas) {
    width: 112px;
  }
  .left {
    inset-inline: auto 26px;
  }
  .above {
    inset-block: auto 0;
  }
  b {
    font-weight: 600;
  }
  span {
    color: var(--soft-ink);
  }
  .wrong {
    color: var(--bad);
  }
</style>
