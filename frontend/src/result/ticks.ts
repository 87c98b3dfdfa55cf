/** Round values along an axis, in words that stay short however large or small they are. */

const LETTER_PIXELS = 6.5;
const MOST_TICKS = 6;

interface Tick {
  value: number;
  label: string;
}

function labelOf(value: number, step: number) {
  const size = Math.abs(value);
  if (value && (step < 1e-4 || size >= 1e15)) return value.toExponential().replace("+", "");
  const notation = step >= 1000 ? "compact" : "standard";
  return value.toLocaleString("en", { notation, maximumSignificantDigits: 12 });
}

export const lettersOf = (ticks: Tick[]) => Math.max(0, ...ticks.map(({ label }) => label.length));

/** With the `pixels` of a level axis, so few that their labels neither touch nor stick out. */
export function ticksOf(
  [low, high]: [number, number],
  pixels = Infinity,
  most = MOST_TICKS,
): Tick[] {
  const rough = (high - low) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= rough)!;
  const first = Math.floor(low / step) + 1;
  const ticks = Array.from({ length: Math.ceil(high / step) - first }, (_, n) => {
    const value = +((first + n) * step).toPrecision(12);
    return { value, label: labelOf(value, step) };
  });
  const labelSpan = ((LETTER_PIXELS * lettersOf(ticks) + 4) * (high - low)) / pixels;
  if (labelSpan > step && most > 2) return ticksOf([low, high], pixels, most - 1);
  return ticks.filter(({ value }) => Math.min(value - low, high - value) >= labelSpan / 2);
}
