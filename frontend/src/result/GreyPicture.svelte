<script lang="ts">
  let { pixels }: { pixels: Uint8Array } = $props();

  function paint(canvas: HTMLCanvasElement) {
    const side = (canvas.width = canvas.height = Math.sqrt(pixels.length));
    const image = new ImageData(side, side);
    image.data.fill(255);
    pixels.forEach((grey, at) => (image.data[4 * at + 3] = grey));
    canvas.getContext("2d")!.putImageData(image, 0, 0);
  }
</script>

<canvas {@attach paint}></canvas>

<style>
  canvas {
    display: block;
    width: 100%;
    border-radius: 7px;
    background: var(--backdrop, var(--slate));
    image-rendering: pixelated;
  }
</style>
