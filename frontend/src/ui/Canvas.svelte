<!-- Fills its positioned parent, sharply. It is painted anew when anything that `paint` reads changes. -->
<script lang="ts">
  import type { HTMLCanvasAttributes } from "svelte/elements";

  interface Props extends HTMLCanvasAttributes {
    /** In CSS pixels. */
    size: { width: number; height: number };
    paint: (pen: CanvasRenderingContext2D) => void;
  }
  let { size, paint, ...rest }: Props = $props();

  function repaint(canvas: HTMLCanvasElement) {
    canvas.width = size.width * devicePixelRatio;
    canvas.height = size.height * devicePixelRatio;
    const pen = canvas.getContext("2d")!;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineCap = pen.lineJoin = "round";
    if (size.width && size.height) paint(pen);
  }
</script>

<canvas {@attach repaint} {...rest}></canvas>

<style>
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
</style>
