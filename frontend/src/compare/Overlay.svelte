<!-- Several curves on one chart, each with its band if it has one. -->
<script lang="ts">
  import uPlot from "uplot";
  import type { Band } from "../api/types";
  import { axesFor, padding, yScale } from "../curves/plot";
  import type { Measure } from "../curves/series";
  import { text } from "../text";
  import SaveImage from "../ui/SaveImage.svelte";
  import { groupColour } from "./values";

  interface Props {
    title: string;
    measure?: Measure;
    bands: Band[];
    /** The curve to bring forward. */
    pointed?: number | null;
  }
  let { title, measure = "loss", bands, pointed = null }: Props = $props();

  const HEIGHT = 220;

  let whole: HTMLElement;
  let width = $state(0);
  let wantsLog = $state<boolean>();
  const means = $derived(bands.flatMap(({ mean }) => mean));
  const spansDecades = $derived(Math.max(...means) > 30 * Math.min(...means));
  const isLogarithmic = $derived(measure === "loss" && (wantsLog ?? spansDecades));

  function draw(holder: HTMLElement) {
    if (!means.length) return;
    const faded = (index: number, alpha: number) =>
      groupColour(index).replace(
        ")",
        ` / ${pointed === null || pointed === index ? alpha : alpha / 6})`,
      );
    const usable = (values: number[]) =>
      values.map((value) => (isLogarithmic && !value ? null : value));
    const edge = { width: 0, points: { show: false }, spanGaps: true };
    const plot = new uPlot(
      {
        width,
        height: HEIGHT,
        padding,
        legend: { show: false },
        cursor: { show: false },
        scales: { x: { time: false }, y: isLogarithmic ? yScale({ measure, isLogarithmic }) : {} },
        axes: axesFor({ measure, isLogarithmic }),
        series: [
          {},
          ...bands.flatMap(({ epochs }, index) => [
            {
              ...edge,
              stroke: faded(index, 1),
              width: 1.75,
              points: { show: epochs.length === 1 },
            },
            edge,
            edge,
          ]),
        ],
        bands: bands.map((_, index) => ({
          series: [3 * index + 3, 3 * index + 2],
          fill: faded(index, bands.length > 4 && pointed === null ? 0.07 : 0.17),
        })),
      },
      uPlot.join(
        bands.map(({ epochs, mean, low, high }) => [epochs, ...[mean, low, high].map(usable)]),
      ),
      holder,
    );
    return () => plot.destroy();
  }
</script>

<figure bind:this={whole} aria-label={title}>
  <figcaption class="caption">
    <span>{title}</span>
    {#if measure === "loss"}
      <button
        class="button small"
        aria-pressed={isLogarithmic}
        title={text.result.log.hint}
        onclick={() => (wantsLog = !isLogarithmic)}
      >
        {text.result.log.label}
      </button>
    {/if}
    <SaveImage name={measure} subject={() => whole} />
  </figcaption>
  <div style:height="{HEIGHT}px" bind:clientWidth={width} {@attach draw}></div>
</figure>

<style>
  figure {
    flex: 2 1 380px;
    min-width: 0;
    margin: 0;
  }
  figcaption {
    display: flex;
    align-items: center;
  }
  span {
    flex: 1;
  }
  div {
    contain: size;
  }
</style>
