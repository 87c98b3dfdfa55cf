<script lang="ts">
  import type { Examples } from "../api/types";
  import { text } from "../text";
  import { figure } from "../text/format";
  import { unpack } from "./surface";

  let { examples, isRegression }: { examples: Examples; isRegression: boolean } = $props();

  const words = text.result;
  const pixels = $derived(examples.pictures && unpack(examples.pictures));
  const rows = $derived(
    examples.actual.map((actual, index) => {
      const written = (value: string | number) =>
        isRegression ? figure(Number(value)) : `${value}`;
      const predicted = examples.predicted[index];
      const isWrong = !isRegression && actual !== predicted;
      return { actual: written(actual), predicted: written(predicted), isWrong };
    }),
  );

  function paint(canvas: HTMLCanvasElement, all: Uint8Array, index: number) {
    const area = all.length / rows.length;
    const side = (canvas.width = canvas.height = Math.sqrt(area));
    const image = new ImageData(side, side);
    image.data.fill(255);
    for (let at = 0; at < area; at++) image.data[4 * at + 3] = all[index * area + at];
    canvas.getContext("2d")!.putImageData(image, 0, 0);
  }
</script>

{#if pixels}
  <ul aria-label={words.examples}>
    {#each rows as { actual, predicted, isWrong }, index (index)}
      <li
        class={{ wrong: isWrong }}
        title={isWrong ? words.mistaken(predicted, actual) : predicted}
      >
        <canvas {@attach (canvas) => paint(canvas, pixels, index)}></canvas>
        <span>{predicted}</span>
      </li>
    {/each}
  </ul>
{:else}
  <table class="figure">
    <thead>
      <tr><th class="caption">{words.actual}</th><th class="caption">{words.predicted}</th></tr>
    </thead>
    <tbody>
      {#each rows as { actual, predicted, isWrong }, index (index)}
        <tr class={{ wrong: isWrong }}>
          <td>{actual}</td><td>{predicted}{isWrong ? " ✕" : ""}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(6, minmax(0, 1fr));
    gap: 1px 7px;
  }
  canvas {
    display: block;
    width: 100%;
    border-radius: 7px;
    background: #1c2030;
    image-rendering: pixelated;
  }
  span {
    display: block;
    overflow: hidden;
    font-size: 10.5px;
    text-align: center;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .wrong {
    color: var(--bad);
    font-weight: 600;
  }
  .wrong span {
    text-decoration: line-through;
  }
  .wrong canvas {
    background: var(--bad);
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td {
    padding: 3px 8px;
    border-bottom: 1px solid var(--line);
    text-align: start;
  }
</style>
