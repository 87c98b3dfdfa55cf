<script lang="ts">
  import { api } from "../api/client";
  import type { DataName, DatasetInfo } from "../api/types";
  import { frameOf, paintPoints } from "../result/scatter";
  import { theme } from "../state/theme.svelte";

  let { dataset }: { dataset: DatasetInfo } = $props();

  const TABLE = "M7 9h18v14H7zM7 14h18M7 18.5h18M13 9v14M19 9v14";
  const EMBLEMS: Partial<Record<DataName, string>> = {
    iris: "M16 26v-9M16 17c-4-3-4-8 0-11 4 3 4 8 0 11zM16 18c-3-4-7-4-9-1 2 3 6 4 9 1 3-4 7-4 9-1-2 3-6 4-9 1",
    wine: "M11 6h10c1 7-1 11-5 11s-6-4-5-11zM11 11h10M16 17v8M12 26h8",
    breast_cancer: "M16 7a9 9 0 1 0 .1 0zM14 12a3 3 0 1 0 .1 0zM20 19v.1M16 21.5v.1",
    diabetes: "M16 6c4 6 7 9 7 13a7 7 0 0 1-14 0c0-4 3-7 7-13zM13 19a3 3 0 0 0 3 3",
    digits: "M11 8h9v3h-2v3h-2v2h3v2h2v4h-2v2h-8",
    mnist: "M10 10c4 0 8-1 12-2-3 5-6 11-7 17M13 17l8-1",
    fashion_mnist: "M12 7 6 11l2 4 3-1v11h10V14l3 1 2-4-6-4c-1 3-7 3-8 0z",
  };

  function paint(canvas: HTMLCanvasElement) {
    theme.read("--paper"); // Paint again when the theme changes.
    const { spec, task } = dataset;
    api.points(spec.data).then(
      (points) =>
        points && paintPoints(canvas, points.train, { frame: frameOf(points), task, radius: 1.9 }),
      () => {}, // The name under it is enough to choose by.
    );
  }
</script>

{#if "features" in dataset.spec.data}
  <canvas width="96" height="96" {@attach paint}></canvas>
{:else}
  <svg viewBox="0 0 32 32" class={{ picture: dataset.problem.picture }} aria-hidden="true">
    <path d={EMBLEMS[dataset.name as DataName] ?? TABLE} />
  </svg>
{/if}

<style>
  canvas,
  svg {
    display: block;
    width: 100%;
    aspect-ratio: 1;
  }
  svg {
    fill: none;
    stroke: var(--soft-ink);
    stroke-width: 1.3;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .picture {
    background: var(--slate);
    stroke: #fff;
    stroke-width: 2;
  }
</style>
