/** The parts of the picture of a layer's space. */

import { classColour, css } from "../result/colours";
import type { Frame } from "../result/scatter";
import { theme } from "../state/theme.svelte";
import { toPixels, type Size } from "../ui/frame";
import { regionsOf, spotOf, type Pose } from "./morph";

type Pen = CanvasRenderingContext2D;

export function paintRegions(pen: Pen, scores: number[][], frame: Frame, size: Size) {
  const [place, opacity] = [toPixels(frame, size), pen.globalAlpha];
  // A little wider than the canvas, so that only the lines between the classes are seen.
  const wider = ([low, high]: number[]): Frame["x"] => [
    1.1 * low - high / 10,
    1.1 * high - low / 10,
  ];
  [pen.strokeStyle, pen.lineWidth] = [theme.read("--ink"), 1.5];
  regionsOf(scores, { x: wider(frame.x), y: wider(frame.y) }).forEach((corners, index) => {
    pen.beginPath();
    for (const corner of corners) pen.lineTo(...place(corner));
    pen.closePath();
    [pen.fillStyle, pen.globalAlpha] = [css(classColour(index)), 0.09 * opacity];
    pen.fill();
    pen.globalAlpha = opacity;
    pen.stroke();
  });
}

export function paintGrid(pen: Pen, grid: Pose, colours: string[], steps: number) {
  const strokes = new Map<string, Path2D>();
  colours.forEach((colour, at) => {
    if (at % steps === 0) return;
    if (!strokes.has(colour)) strokes.set(colour, new Path2D());
    const stroke = strokes.get(colour)!;
    if (at % steps === 1 || colour !== colours[at - 1]) stroke.moveTo(...spotOf(grid, at - 1));
    stroke.lineTo(...spotOf(grid, at));
  });
  [pen.lineWidth, pen.globalAlpha] = [1, 0.5];
  for (const [colour, stroke] of strokes) {
    pen.strokeStyle = colour;
    pen.stroke(stroke);
  }
  pen.globalAlpha = 1;
}

export function paintDots(pen: Pen, pose: Pose, colours: string[], radius: number) {
  [pen.strokeStyle, pen.lineWidth] = [theme.read("--paper"), radius / 7];
  colours.forEach((colour, row) => {
    pen.beginPath();
    pen.arc(...spotOf(pose, row), radius, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
    pen.stroke();
  });
}

/** The rows' pictures one below another, each in its row's colour. */
export function stampsOf(pixels: Uint8Array, colours: string[]) {
  const side = Math.sqrt(pixels.length / colours.length);
  const image = new ImageData(side, side * colours.length);
  pixels.forEach((grey, at) => (image.data[4 * at + 3] = grey));
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
  pen.putImageData(image, 0, 0);
  pen.globalCompositeOperation = "source-atop";
  colours.forEach((colour, row) => {
    pen.fillStyle = colour;
    pen.fillRect(0, row * side, side, side);
  });
  return pen.canvas.transferToImageBitmap();
}

export function paintStamps(pen: Pen, pose: Pose, stamps: ImageBitmap, size: number) {
  const side = stamps.width;
  for (let row = 0; row < stamps.height / side; row++) {
    const [x, y] = spotOf(pose, row);
    pen.drawImage(stamps, 0, row * side, side, side, x - size / 2, y - size / 2, size, size);
  }
}
