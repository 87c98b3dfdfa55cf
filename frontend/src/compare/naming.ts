/** The settings that set a run or a group apart, and their values, in the page's own words. */

import type { Layer, Sweep } from "../api/types";
import { text, translate, type Coded } from "../text";
import { DATA, INIT, LAYER, nameOf, PERIODIC, TRAINING } from "./changes";
import { numbered } from "./layer-pairs";

const words = text.compare;

/** What is known of the runs. With less, a layer is named by its place and a table by its id. */
export interface Known {
  layers?: Layer[];
  /** Every path at which they differ. */
  paths?: string[];
  titleOf?: (name: string) => string;
}

interface Wording {
  label: string;
  write(value: never): string;
}

const own = <Value>(table: Record<string, Value>, key: string) =>
  Object.hasOwn(table, key) ? table[key] : undefined;

const stepsOf = (path: string) => path.match(/[^.[\]]+/g) ?? [];

/** Equal for two ways to write one path. */
export const plainPath = (path: string) => stepsOf(path).join(".");

const typeName = (type: string) => own(text.network.layers, type)?.label ?? type;

export const networkText = (layers: Layer[]): string =>
  layers.map(layerText).join(" → ") || words.noLayers;

/** A sweep's values are as they were written, so a layer may lack any key but its type. */
function layerText(layer: Layer) {
  const name = typeName(layer.type);
  if (layer.enabled === false) return `(${name} ${words.isOn(false)})`;
  if (layer.type === "residual") return `${name} [${networkText(layer.layers ?? [])}]`;
  if (layer.type === "linear" && layer.units) return `${name} ${layer.units}`;
  return "p" in layer ? `${name} ${layer.p}` : name;
}

/** For a value that the page has no words for. */
function plain(value: unknown): string {
  if (value === null) return text.none;
  if (typeof value === "boolean") return words.isOn(value);
  if (Array.isArray(value)) return value.map(plain).join(" ") || text.none;
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

const within = (name: string, inner?: Wording) =>
  inner && { ...inner, label: words.changes.within(name, inner.label) };

const ofLayer = (table: Record<string, Wording>, [key, inner]: string[]) =>
  key === "init" && inner ? own<Wording>(INIT, inner) : own(table, key);

function inLayers(steps: string[], { layers = [], paths = [] }: Known): Wording | undefined {
  const places: number[] = [];
  let [layer, rest]: [Layer | undefined, string[]] = [undefined, steps];
  for (let list = layers; rest[0] === "layers" && rest.length > 1; rest = rest.slice(2)) {
    places.push(+rest[1] + 1);
    layer = list[+rest[1]];
    list = layer?.type === "residual" ? layer.layers : [];
  }
  // A layer that is a ReLU in one run and a Tanh in another has only its place in common.
  const typePath = [...steps.slice(0, 2 * places.length), "type"].join(".");
  const hasOneType = rest[0] !== "type" && !paths.map(plainPath).includes(typePath);
  const placed = hasOneType && rest.length && numbered(layers).find((each) => each.layer === layer);
  const label = placed ? nameOf(placed) : words.layerAt(places.join("."));
  if (!rest.length) return { label, write: layerText };
  if (rest[0] === "type") return { label, write: typeName };
  if (rest[0] === "enabled") return { label, write: words.isOn };
  if (rest[0] === "layers") return { label, write: networkText };
  return within(label, ofLayer(layer?.type === "periodic" ? PERIODIC : LAYER, rest));
}

function wordingOf(path: string, known: Known): Wording | undefined {
  const steps = stepsOf(path);
  const [part = "", ...rest] = steps;
  const titleOf = known.titleOf ?? ((name) => own(text.data.sets, name)?.label ?? name);
  const whole: Record<string, Wording> = {
    width: { label: words.settings.width, write: plain },
    depth: { label: words.settings.depth, write: plain },
    activation: {
      label: words.settings.activation,
      write: (type: string | null) => (type && type !== "none" ? typeName(type) : text.none),
    },
    layers: { label: text.network.title, write: networkText },
    data: { label: text.data.choice.label, write: ({ name }: { name: string }) => titleOf(name) },
    "data.name": { label: text.data.choice.label, write: titleOf },
    weights: { label: words.firstWeights, write: (given) => words.areByHand(Boolean(given)) },
  };
  const found = own(whole, steps.join("."));
  if (found) return found;
  if (part === "layers") return inLayers(steps, known);
  if (part === "output") return within(text.network.output.label, ofLayer(LAYER, rest));
  if (part === "weights")
    return within(words.firstWeights, { label: rest.join("."), write: plain });
  const table = own<Record<string, Wording>>({ train: TRAINING, init: INIT, data: DATA }, part);
  const setting = table && own(table, rest[0]);
  // One part of a setting, such as the kind of one column.
  if (setting && rest.length > 1)
    return within(setting.label, { label: rest.slice(1).join("."), write: plain });
  return setting;
}

export const settingName = (path: string, known: Known = {}) =>
  wordingOf(path, known)?.label ?? path;

export function valueText(value: unknown, path = "", known: Known = {}) {
  const wording = wordingOf(path, known);
  // A setting that only some of the runs have, such as a slope, is null in the others.
  const written = wording?.write(value as never);
  return written === undefined || written === "null" ? plain(value) : written;
}

export function groupName(values: Record<string, unknown>, known: Known = {}) {
  const all = { paths: Object.keys(values), ...known };
  const phrases = Object.entries(values).map(
    ([path, value]) => `${settingName(path, all)} ${valueText(value, path, all)}`,
  );
  return words.changes.list(phrases) || words.onlyGroup;
}

export function groupNames({ groups, chronological }: Sweep, known: Known) {
  return groups.map(({ values }, index) => {
    const name = groupName(values, known);
    return chronological ? words.changes.within(words.turn(index, groups.length), name) : name;
  });
}

/** A phrase for each setting that is varied, such as "Width: 4, 16, 64". */
export function variedText({ groups }: Sweep, known: Known) {
  const all = { paths: Object.keys(groups[0].values), ...known };
  return all.paths.map((path) => {
    const each = [...new Set(groups.map(({ values }) => valueText(values[path], path, all)))];
    const few = each.length > 6 ? [...each.slice(0, 3), "…", each.at(-1)!] : each;
    return words.changes.within(settingName(path, all), words.changes.list(few));
  });
}

const groupsIn = (message: Coded): Coded[] =>
  message.code === "sweep-group"
    ? [message]
    : Object.values(message.values).flatMap((part) =>
        typeof part === "object" ? groupsIn(part) : [],
      );

/** The server's summary, with each group that it speaks of called as the page calls it. */
export const summaryText = (summary: Coded, names: string[]) =>
  groupsIn(summary).reduce(
    (said, group) =>
      said.split(translate(group)).join(words.quoted(names[+group.values.number - 1])),
    translate(summary),
  );
