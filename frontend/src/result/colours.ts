/** A class has the same colour everywhere. The first seven are Okabe and Ito's colour-blind safe set. */

export type Rgb = [number, number, number];

const CLASSES: Rgb[] = [
  [230, 140, 0],
  [0, 114, 178],
  [0, 158, 115],
  [204, 121, 167],
  [86, 180, 233],
  [213, 94, 0],
  [205, 190, 40],
  [51, 34, 136],
  [136, 34, 85],
  [90, 90, 90],
];

export const classColour = (index: number) => CLASSES[index % CLASSES.length];

/** Negative values share the colour of class 0, and positive ones that of class 1. */
export const signColour = (value: number) => classColour(value < 0 ? 0 : 1);

export const css = ([red, green, blue]: Rgb, strength = 1) =>
  `color-mix(in srgb, rgb(${red} ${green} ${blue}) ${100 * strength}%, white)`;

/** The value of one of the theme's variables, for a canvas. */
export const themed = (name: string) =>
  getComputedStyle(document.documentElement).getPropertyValue(name);
