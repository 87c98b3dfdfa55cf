<!-- The picture that is going through the network, and the ways to choose another. -->
<script lang="ts">
  import Thumbnail from "../data/Thumbnail.svelte";
  import PixelsDialog from "../example/PixelsDialog.svelte";
  import GreyPicture from "../result/GreyPicture.svelte";
  import { tabsFor } from "../result/tabs";
  import { panes } from "../state/panes.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import { unpack } from "../ui/tiles";
  import { useDrawing, type Placed } from "./drawing.svelte";

  let { column }: { column: Placed } = $props();

  const drawing = useDrawing();
  const playground = usePlayground();
  const { viewer } = playground.player;
  const { walkthrough: walk } = playground;
  const words = text.inside;

  const { problem, spec } = $derived(playground.inspection);
  const dataset = $derived(playground.datasets.find(({ name }) => name === spec.data.name));
  const { trace } = $derived(viewer);

  let showsPixels = $state(false);

  function turn(by: number) {
    if (panes.result === "pad") panes.result = null;
    const index = Math.max(0, viewer.example + by);
    if (walk.example) walk.open({ split: "val", index });
    else viewer.example = index;
  }
</script>

<div class="input" style:top="{column.spots[0].y - column.size / 2 - drawing.top}px">
  <div class="picture" data-testid="input-picture" style:width="{column.size}px">
    {#if trace}
      <GreyPicture pixels={unpack(trace.pixels)} />
    {:else if dataset}
      <Thumbnail {dataset} />
    {/if}
  </div>
  {#if trace}
    <p>
      {trace.actual === null
        ? words.yourDrawing
        : words.labelled(String(problem.labels![trace.actual]))}
    </p>
    <div>
      <Button
        about={words.previous}
        icon="left"
        bare
        small
        disabled={viewer.example === 0}
        onclick={() => turn(-1)}
      />
      <Button about={words.next} icon="right" bare small onclick={() => turn(1)} />
    </div>
    <div>
      <Button about={text.pixels.open} icon="eye" bare small onclick={() => (showsPixels = true)} />
      {#if tabsFor(playground.inspection).includes("pad")}
        <Button
          about={words.draw}
          icon="pen"
          bare
          small
          onclick={() => (walk.close(), panes.reveal("pad"))}
        />
      {/if}
    </div>
  {/if}
</div>
{#if showsPixels}<PixelsDialog onclose={() => (showsPixels = false)} />{/if}

<style>
  .input {
    position: absolute;
    display: grid;
    justify-items: center;
    gap: 3px;
    width: 100%;
  }
  .picture {
    overflow: hidden;
    border-radius: 7px;
  }
  p {
    line-height: 1.15;
  }
</style>
