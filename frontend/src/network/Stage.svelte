<!-- The network from input to output: the picture and the editor at once. -->
<script lang="ts">
  import Captions from "./Captions.svelte";
  import ColumnView from "./ColumnView.svelte";
  import type { Cargo } from "./drag.svelte";
  import { CHIP, useDrawing } from "./drawing.svelte";
  import { landingIn } from "./drop-target";
  import { useEditor } from "./editor.svelte";
  import Fold from "./Fold.svelte";
  import GalleryDialog from "./GalleryDialog.svelte";
  import { isChip } from "./layers";
  import Skips from "./Skips.svelte";
  import { moveAmongUnits } from "./unit-keys";
  import UnitPanel from "./UnitPanel.svelte";
  import Wires from "./Wires.svelte";

  const editor = useEditor();
  const drawing = useDrawing();

  let stage: HTMLElement;
  const find = (key?: string | null) => drawing.placed.find((column) => column.key === key);
  const opened = $derived(find(editor.opened?.column));
  const inGallery = $derived(find(editor.gallery));

  editor.drag.locate = ({ layer, from }: Cargo, pointer) => {
    const { left, top } = stage.getBoundingClientRect();
    const [x, y] = [(pointer.x - left) / drawing.zoom, (pointer.y - top) / drawing.zoom];
    // The output takes no chips, so those that are let go there join the column before it.
    const columns = isChip(layer) ? drawing.placed.slice(0, -1) : drawing.placed;
    const distance = (column: (typeof columns)[0]) => Math.abs(column.left + column.width / 2 - x);
    const column = columns.reduce((best, each) => (distance(each) < distance(best) ? each : best));
    const down = (y - drawing.height + drawing.foot) / CHIP;
    return landingIn(column, layer, { across: (x - column.left) / column.width, down }, !from);
  };
</script>

<div
  class="stage"
  data-stage
  data-picture="network"
  bind:this={stage}
  bind:clientWidth={drawing.box.width}
  bind:clientHeight={drawing.box.height}
>
  {#if drawing.box.width}
    <div
      class="columns"
      role="presentation"
      style:width="{drawing.width}px"
      style:height="{drawing.height}px"
      style:scale={drawing.zoom}
      onkeydown={moveAmongUnits}
    >
      <Wires />
      <Skips />
      <Captions />
      {#each drawing.lanes as lane (lane.isFold ? `fold ${lane.first > 1}` : drawing.columns[lane.first].key)}
        {#if lane.isFold}
          <Fold {lane} />
        {:else}
          <ColumnView column={find(drawing.columns[lane.first].key)!} />
        {/if}
      {/each}
    </div>
  {/if}
  {#if opened}<UnitPanel column={opened} />{/if}
</div>
{#if inGallery}<GalleryDialog column={inGallery} />{/if}

<style>
  .stage {
    position: relative;
    flex: 1 1 0;
    min-width: 0;
    contain: size;
  }
  .columns {
    position: absolute;
    font-size: 11px;
    transform-origin: 0 0;
    user-select: none;
  }
</style>
