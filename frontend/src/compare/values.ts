/** The values of a spec that set a run or a group apart, as text. */

import type { Layer } from "../api/types";
import { classColour, css } from "../result/colours";
import { text } from "../text";

/** Blue first: orange, the colour of class 0, would look like a warning. */
export const groupColour = (index: number) => css(classColour(index < 2 ? 1 - index : index));

export function settingName(path: string) {
  const names: Record<string, string> = {
    ...text.compare.settings,
    data: text.data.choice.label,
    layers: text.network.title,
  };
  return Object.hasOwn(names, path) ? names[path] : path;
}

export function valueText(value: unknown): string {
  if (value === null) return text.none;
  if (Array.isArray(value)) return value.map(valueText).join(" ") || text.none;
  if (typeof value !== "object") return String(value);
  if ("type" in value) return layerText(value as Layer);
  return "name" in value ? String(value.name) : JSON.stringify(value);
}

function layerText(layer: Layer): string {
  if (!layer.enabled) return `(${layer.type} ${text.network.off})`;
  if (layer.type === "residual") return `[${valueText(layer.layers)}]`;
  return layer.type === "linear" ? String(layer.units) : layer.type;
}

export const groupName = (values: Record<string, unknown>) =>
  Object.entries(values)
    .map(([path, value]) => `${settingName(path)} ${valueText(value)}`)
    .join(", ") || text.compare.onlyGroup;

/** What was typed into a box of values. Anything that is not JSON is a word. */
export const readValues = (typed: string): unknown[] =>
  (typed.normalize("NFKC").match(/[^\s,;、]+/g) ?? []).map((word) => {
    // JSON knows neither .5 nor 05, and would send an infinite number as null.
    if (!Number.isNaN(+word)) return Number.isFinite(+word) ? +word : word;
    try {
      return JSON.parse(word);
    } catch {
      return word;
    }
  });
