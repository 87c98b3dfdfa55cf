/** The arrow keys among the units: up and down a layer, and across to the nearest in the next. */

const UNITS = "button[data-unit]";

const middleOf = (unit: Element) => {
  const { top, bottom } = unit.getBoundingClientRect();
  return (top + bottom) / 2;
};

export function moveAmongUnits(event: KeyboardEvent) {
  const from = (event.target as Element).closest<HTMLElement>(UNITS);
  if (!from || !event.key.startsWith("Arrow")) return;
  event.preventDefault();
  const layers = [...(event.currentTarget as Element).querySelectorAll("[data-lane]")]
    .map((lane) => [...lane.querySelectorAll<HTMLElement>(UNITS)])
    .filter((units) => units.length);
  const at = layers.findIndex((units) => units.includes(from));
  const step = ["ArrowDown", "ArrowRight"].includes(event.key) ? 1 : -1;
  const distance = (unit: Element) => Math.abs(middleOf(unit) - middleOf(from));
  const next = ["ArrowUp", "ArrowDown"].includes(event.key)
    ? layers[at][layers[at].indexOf(from) + step]
    : layers[at + step]?.toSorted((a, b) => distance(a) - distance(b))[0];
  next?.focus();
}
