/**
 * An example's sums, written out. What goes in has six digits and what comes out four, so that
 * whoever redoes a line on paper gets the digits shown.
 */

import type { Backprop, LayerPass, OneStep, Term } from "../api/types";

const MOST_POWERS = 4;

function written(value: number, digits: number) {
  const rounded = +value.toPrecision(digits);
  const isTiny = rounded !== 0 && Math.abs(rounded) < 1e-4;
  return (isTiny ? rounded.toExponential() : String(rounded)).replaceAll("-", "−");
}

export const exact = (value: number) => written(value, 6);

/** Where large `terms` cancel, fewer digits of their sum are sure. */
export function result(value: number, terms: number[] = []) {
  const lost = Math.ceil(Math.log10(Math.max(1e-300, ...terms.map(Math.abs)) / Math.abs(value)));
  return written(value, Math.max(1, Math.min(4, 5 - lost)));
}

/** To stand after a sign. */
export const factor = (value: number) => (value < 0 ? `(${exact(value)})` : exact(value));

/** To fit on a unit. */
export function brief(value: number) {
  const size = Math.abs(value);
  const words =
    size === 0
      ? "0"
      : size < 0.001 || size >= 1000
        ? value.toExponential(0)
        : String(+value.toPrecision(size < 0.01 ? 1 : size < 1 ? 2 : 3));
  return words.replaceAll("-", "−").replace("+", "");
}

const likeliest = (values: number[]) => values.indexOf(Math.max(...values));

/** From the outputs z to the loss. */
export function lossLines({ loss_parts: { name, target, predicted, terms }, output }: Backprop) {
  const [z, y] = [output[0], target[0]];
  const loss = terms.reduce((sum, term) => sum + term);
  const difference = `${exact(z)} − ${factor(y)}`;
  const ofValues: Record<string, string> = {
    MSELoss: `(z − y)² = (${difference})²`,
    L1Loss: `|z − y| = |${difference}|`,
    HuberLoss:
      Math.abs(z - y) <= 1
        ? `½ (z − y)² = ½ × (${difference})²`
        : `|z − y| − ½ = |${difference}| − ½`,
  };
  if (name in ofValues)
    return [
      `loss = ${ofValues[name]} = ${result(
        loss,
        [z, y].map((each) => (2 * each * loss) / (z - y || 1)),
      )}`,
    ];

  // From z, since a p close to 1 has too few digits left for its logarithm.
  if (output.length === 1) {
    const parts = [
      [y, -z],
      [1 - y, z],
    ].filter(([share]) => share);
    const logs = parts.map(
      ([share, power]) => `${share === 1 ? "" : `${exact(share)} × `}ln(1 + e^${factor(power)})`,
    );
    const formula = y === 1 ? "−ln p" : y === 0 ? "−ln(1 − p)" : "−y ln p − (1 − y) ln(1 − p)";
    return [
      `p = 1 / (1 + e^${factor(-z)}) = ${result(predicted[0])}`,
      `loss = ${formula} = ${logs.join(" + ")} = ${result(loss)}`,
    ];
  }
  const own = likeliest(target);
  const total = output.reduce((sum, each) => sum + Math.exp(each), 0);
  const powers =
    output.length > MOST_POWERS
      ? exact(total)
      : `(${output.map((each) => `e^${factor(each)}`).join(" + ")})`;
  const p = predicted[own];
  return [
    `p = e^z / Σ e^z = e^${factor(output[own])} / ${powers} = ${result(p)}`,
    target[own] === 1
      ? `loss = −ln p = −ln(${exact(p)}) = ${result(loss, [p])}`
      : `loss = −Σ y ln p = ${result(loss)}`,
  ];
}

/** The gradient of the loss by one output, which is the true class's if none is named. */
export function firstGradientLine(
  { loss_parts: { name, target, predicted }, layers }: Backprop,
  unit = likeliest(target),
) {
  const difference = `${exact(predicted[unit])} − ${factor(target[unit])}`;
  const formulas: Record<string, string> = {
    MSELoss: `2 (z − y) = 2 × (${difference})`,
    L1Loss: `sign(z − y) = sign(${difference})`,
    HuberLoss: `clamp(z − y, −1, 1) = clamp(${difference}, −1, 1)`,
  };
  return `∂loss/∂z = ${formulas[name] ?? `p − y = ${difference}`} = ${result(layers.at(-1)!.gradient[unit], [predicted[unit], target[unit]])}`;
}

/** What a layer other than a Linear makes of one unit. */
export function forwardLine(
  { input, output, norm, branches, slopes }: LayerPass,
  unit: number,
  label: string,
) {
  const added = branches
    ? [branches.skip[unit]]
    : norm
      ? [
          norm.shift[unit],
          (norm.scale[unit] * norm.mean[unit]) / Math.sqrt(norm.variance[unit] + norm.eps),
        ]
      : [];
  const out = result(output[unit], added);
  if (branches) return `${exact(branches.skip[unit])} + ${factor(branches.body[unit])} = ${out}`;
  if (slopes) return `${label}(${exact(input[unit]!)}) = ${out}`;
  if (!norm) return exact(output[unit]);
  const { scale, mean, variance, shift, eps } = norm;
  const centred = `(${exact(input[unit]!)} − ${factor(mean[unit])})`;
  return `${exact(scale[unit])} × ${centred} / √(${exact(variance[unit])} + ${exact(eps)}) + ${factor(shift[unit])} = ${out}`;
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

/** The gradient that it passes back to that unit. */
export function backwardLine(
  { type, input, gradient, input_gradient, slopes, norm }: LayerPass,
  unit: number,
) {
  const back = input_gradient![unit];
  if (slopes) return `${exact(gradient[unit])} × ${factor(slopes[unit])} = ${result(back)}`;
  if (!norm) return exact(back);
  const root = `√(${exact(norm.variance[unit])} + ${exact(norm.eps)})`;
  const scaled = `${exact(gradient[unit])} × ${factor(norm.scale[unit])}`;
  if (type === "batchnorm") return `${scaled} / ${root} = ${result(back)}`;

  const spread = Math.sqrt(norm.variance[unit] + norm.eps);
  const g = gradient.map((each, at) => each * norm.scale[at]);
  const x = input.map((each, at) => (each! - norm.mean[at]) / spread);
  const [plain, weighted] = [mean(g), mean(g.map((each, at) => each * x[at]))];
  const terms = [g[unit], plain, x[unit] * weighted].map((each) => each / spread);
  const numbers = `(${scaled} − ${factor(plain)} − ${factor(x[unit])} × ${factor(weighted)}) / ${root}`;
  return `(gγ − mean gγ − x̂ · mean gγx̂) / σ = ${numbers} = ${result(back, terms)}`;
}

/** `fed` has each weight that leaves a unit. What they leave of `total` is of other units or a skip. */
export function gatheredLine(fed: { weight: number; gradient: number }[], total: number) {
  const products = fed.map(({ weight, gradient }) => weight * gradient);
  const rest = products.reduce((left, product) => left - product, total);
  const terms = fed
    .filter(({ gradient }) => gradient)
    .map(({ weight, gradient }) => `${factor(weight)} × ${factor(gradient)}`);
  if (Math.abs(rest) > 1e-5 * Math.max(...products.map(Math.abs))) terms.push(factor(rest));
  return `${terms.join(" + ") || 0} = ${result(total, products)}`;
}

export const chainRuleLine = ({ input, gradient }: Term, unitGradient: number) =>
  `∂loss/∂w = ${exact(input)} × ${factor(unitGradient)} = ${result(gradient)}`;

/** The optimizer's rule for one weight. Each optimizer is known by the state that it keeps. */
export function updateLines({ weight: w, gradient, update }: Term, step: OneStep) {
  const { state_before: before, state_after: after, penalty } = update!;
  const { lr, momentum, nesterov, alpha, eps, betas, weight_decay } = step.settings as Record<
    string,
    number
  > & { betas: number[] };
  const lines: string[] = [];
  const say = (name: string, sum: string, value: number) => {
    lines.push(`${name} = ${sum} = ${exact(value)}`);
    return factor(value);
  };

  const isDecoupled = step.optimizer === "adamw";
  const decay = isDecoupled ? 0 : weight_decay;
  let sum = exact(gradient);
  if (penalty) sum = `(${sum} + ${factor(penalty)})`;
  if (step.clip_factor < 1) sum += ` × ${exact(step.clip_factor)}`;
  if (decay) sum += ` + ${exact(decay)} × ${factor(w)}`;
  const g =
    sum === exact(gradient) ? factor(gradient) : say("g", sum, update!.gradient + decay * w);

  const average = (name: string, key: string, keep: number, fresh: string) =>
    say(name, `${keep} × ${factor(before[key] ?? 0)} + ${exact(1 - keep)} × ${fresh}`, after[key]);
  const unbiased = (name: string, shown: string, key: string, keep: number) =>
    say(name, `${shown} / (1 − ${keep}^${after.step})`, after[key] / (1 - keep ** after.step));
  const over = (top: string, square: string) => `${top} / (√${square} + ${exact(eps)})`;

  let direction = g;
  if ("exp_avg" in after) {
    const m = average("m", "exp_avg", betas[0], g);
    const v = average("v", "exp_avg_sq", betas[1], `${g}²`);
    direction = over(
      unbiased("m̂", m, "exp_avg", betas[0]),
      unbiased("v̂", v, "exp_avg_sq", betas[1]),
    );
  } else if ("square_avg" in after) {
    direction = over(g, average("v", "square_avg", alpha, `${g}²`));
  } else if ("sum" in after) {
    direction = over(g, say("s", `${exact(before.sum ?? 0)} + ${g}²`, after.sum));
  }
  if ("momentum_buffer" in after) {
    const b = say(
      "b",
      `${momentum} × ${factor(before.momentum_buffer ?? 0)} + ${direction}`,
      after.momentum_buffer,
    );
    direction = nesterov ? `(${g} + ${momentum} × ${b})` : b;
  }
  const kept =
    isDecoupled && weight_decay
      ? `${exact(w)} × (1 − ${exact(lr)} × ${exact(weight_decay)})`
      : exact(w);
  say("w", `${kept} − ${exact(lr)} × ${direction}`, update!.weight);
  return lines;
}
