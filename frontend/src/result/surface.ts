/** Paints the network's prediction over the plane: the surer it is, the deeper the colour. */

import type { Problem, Surface } from "../api/types";
import { unpack } from "../ui/tiles";
import { outputColour } from "./colours";

type Labels = Problem["labels"];

const DEEPEST = 0.5;

export function paintSurface(canvas: HTMLCanvasElement, surface: Surface, labels: Labels) {
  const image = new ImageData(surfacePixels(surface, canvas.width, labels), canvas.width);
  canvas.getContext("2d")!.putImageData(image, 0, 0);
}

/** RGBA. Values are interpolated before they are coloured, which keeps a steep boundary sharp. */
export function surfacePixels(
  { side, channels, cells }: Surface,
  size: number,
  labels: Labels = null,
) {
  const values = unpack(cells);
  const pixels = new Uint8ClampedArray(4 * size * size);
  const scale = (side - 1) / size;
  const below = side * channels;
  const colours = Array.from({ length: Math.max(2, channels) }, (_, index) =>
    outputColour({ labels }, index),
  );

  for (let y = 0, pixel = 0; y < size; y++) {
    const row = Math.floor((y + 0.5) * scale);
    const down = (y + 0.5) * scale - row;
    for (let x = 0; x < size; x++, pixel += 4) {
      const column = Math.floor((x + 0.5) * scale);
      const right = (x + 0.5) * scale - column;
      let winner = 0;
      let best = 0;
      let second = 0;
      for (
        let channel = 0, at = (row * side + column) * channels;
        channel < channels;
        channel++, at++
      ) {
        const top = values[at] + (values[at + channels] - values[at]) * right;
        const bottom =
          values[at + below] + (values[at + below + channels] - values[at + below]) * right;
        const value = (top + (bottom - top) * down) / 255;
        second = Math.max(second, Math.min(best, value));
        if (value > best) {
          best = value;
          winner = channel;
        }
      }
      if (channels === 1) {
        winner = best > 0.5 ? 1 : 0;
        second = 1 - best;
      }
      const colour = colours[winner];
      pixels[pixel] = colour[0];
      pixels[pixel + 1] = colour[1];
      pixels[pixel + 2] = colour[2];
      pixels[pixel + 3] = 255 * DEEPEST * Math.abs(best - second);
    }
  }
  return pixels;
}
