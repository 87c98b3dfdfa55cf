import type { LayerSetting, LayerType, SpecWarning, Task, Tiles, Training } from "../../api/types";
import { say, type Described } from "../described";
import { count, figure } from "../format";
import { some } from "./plural";

export const network = {
  title: "Network",
  parameters: (number: number) => some(number, "parameter"),
  shape: (inputs: number, outputs: number, parameters: number) =>
    `${count(inputs)} → ${count(outputs)}, ${some(parameters, "parameter")}`,
  undo: say("Undo", "Take back the last edit (Ctrl+Z)"),
  redo: say("Redo", "Make the edit again (Ctrl+Shift+Z)"),
  spec: say("JSON", "The whole experiment as text, in step with the picture"),
  specEditor: "Spec as JSON",
  widths: say("Widths", "Type the widths from input to output, such as 784,512,256,10"),
  widthsUnreadable: "Write whole numbers from input to output, such as 2,8,8,1.",
  widthsMisfit: (inputs: number, outputs: number) =>
    `This data has ${some(inputs, "input")} and ${some(outputs, "output")}, so the widths ` +
    `run from ${inputs} to ${outputs}.`,
  useRandomData: "Use random data of the shape I typed",
  switchedData: (name: string) => `Those widths fit ${name}, so the data was switched too.`,
  palette: "Layers to add",
  paletteHint: "Drag it into the network, or click to add it",
  moreLayers: say("Others", "Tanh, layer norm, residual blocks and the periodic embedding"),
  fewerLayers: say("Fewer", "Show only the usual layers"),
  dropToRemove: "Drop here to remove",
  tabs: {
    picture: say(
      "Network",
      "Drag layers in from below, or switch an activation off to see what it does.",
    ),
    space: say("Space", "The validation rows as each layer sees them. Point at one to open it."),
    landscape: say(
      "Landscape",
      "The stronger the colour, the lower the loss. Click the path to go back in time.",
    ),
    health: say(
      "Health",
      "Measured on training rows. Pull the timeline back to see an earlier epoch.",
    ),
    parameters: say(
      "Parameters",
      "As model.named_parameters() lists them. A weight is [outputs, inputs].",
    ),
  },
  captions: {
    units: {
      plane: "Each square is one unit's output. Point to enlarge it.",
      curve: "Each square is one unit's output. Point to enlarge it.",
      change: "Each square is what a unit has learnt to look for.",
      profile: "A unit has the colour of the rows that stir it most.",
    },
    wires: "Lines are weights. The thicker, the stronger.",
  },
  scale: {
    negative: "negative",
    positive: "positive",
    hint: "The colours of weights and of outputs: orange is negative, and blue positive",
  },
  collapsed: (formula: string) =>
    `With no activation, the whole stack is this one Linear: ${formula}`,
  dropHere: "Drag layers here",
  input: say("Input", "What the data gives the network"),
  output: say("Output", "The last Linear. Its width follows from the data, so it is locked"),
  swap: "Swap it for another",
  handle: "Click for its options, or drag it. Arrow keys move it, and Delete removes it",
  remove: (layer: string, isChip: boolean) =>
    say(
      `Remove ${layer}`,
      isChip ? "Undo brings it back" : "With its chips. Undo brings them back",
    ),
  enabled: (layer: string) => say(`${layer} on`, "Switch it off to skip it without losing it"),
  off: "off",
  units: say("Units", "How many neurons the layer has"),
  settings: {
    p: say("Share dropped", "The share of values set to zero at each training step"),
    slope: say("Slope", "What a value below zero is multiplied by"),
  } satisfies Record<LayerSetting, Described>,
  bias: say("Bias", "Add a learnt constant to each unit"),
  periodic: {
    units: say("Values for each", "How many values are added for each number"),
    frequencies: say("Waves for each", "How many waves those values are mixed from"),
    sigma: say("Frequency scale", "Higher follows finer detail, and overfits sooner"),
    columns: say("Inputs embedded", "Only the first so many. A table's numbers come first"),
    all: "all",
  },
  others: (number: number) => `+${count(number)}`,
  allUnits: (units: number) => `These are the most telling. See all ${count(units)}`,
  folded: (columns: number) =>
    say(`${count(columns)} more`, "Layers that there is no room for. Click to bring them out"),
  losses: {
    regression: say("MSE loss", "The mean squared error"),
    binary: say("BCE loss", "For two classes. It takes one logit, and applies the sigmoid itself"),
    multiclass: say(
      "Cross entropy",
      "For many classes. It takes logits, and applies the softmax itself",
    ),
    l1: say("L1 loss", "The mean absolute error, which outliers sway less"),
    huber: say("Huber loss", "Squared for small errors, and absolute for those above 1"),
  } satisfies Record<Task | NonNullable<Training["loss"]>, Described>,
  layers: {
    linear: say("Linear", "Each unit is a weighted sum of all its inputs"),
    dropout: say("Dropout", "Silences random values in training, against overfitting"),
    batchnorm: say("BatchNorm", "Standardises each unit over the batch"),
    layernorm: say("LayerNorm", "Standardises each row over its units"),
    residual: say("Residual", "The input skips the block and is added to its result"),
    periodic: say(
      "Periodic",
      "Adds learnt waves of each number, so that sharp steps are easy to fit",
    ),
    relu: say("ReLU", "Passes what is above zero, and blocks the rest"),
    leaky_relu: say("Leaky ReLU", "ReLU with a slight slope below zero"),
    gelu: say("GELU", "A smooth ReLU, usual in Transformers"),
    silu: say("SiLU", "A smooth ReLU that dips a little below zero"),
    elu: say("ELU", "Eases to −1 below zero"),
    selu: say("SELU", "An ELU scaled to keep the variance steady"),
    mish: say("Mish", "A smooth ReLU, much like SiLU"),
    tanh: say("Tanh", "Squashes to between −1 and 1"),
    sigmoid: say("Sigmoid", "Squashes to between 0 and 1"),
  } satisfies Record<LayerType, Described>,
  warnings: {
    no_activation: say(
      "No activation",
      "Two Linear layers with no activation between them do no more than one.",
    ),
    repeated_output: say(
      "Repeats output",
      "The last hidden Linear repeats the output Linear, which is added for you. Remove it.",
    ),
    empty_block: say("Empty block", "A residual block with no layers on only doubles its input."),
    momentum_unused: say("Momentum unused", "This optimizer ignores the momentum."),
    nesterov_unused: say("Nesterov unused", "This optimizer ignores Nesterov."),
    betas_unused: say("Betas unused", "This optimizer ignores β₁ and β₂."),
    leak: say("Leak?", "Some columns give the target away."),
    rare_class: say("Rare class", "A class has very few rows."),
    task_guessed: say("Task guessed", "The target's whole numbers may be classes or amounts."),
    split_by_groups: say("Split by groups", "Whole groups of rows are held out."),
    groups_suspected: say("Groups?", "A column seems to mark groups of rows that are alike."),
    blank_target: say("Blank targets", "Rows with no target are not used."),
  } satisfies Record<SpecWarning["code"], Described>,
};

export const inside = {
  layer: (number: number) => `Layer ${number}`,
  unit: (unit: number) => `unit ${unit}`,
  targetRange: (at: number, of: number): string =>
    at === 0 ? "lowest" : at === of - 1 ? "highest" : "·",
  labelled: (label: string) => `Label: ${label}`,
  yourDrawing: "Your drawing",
  previous: say("Previous picture", "Send the validation picture before this one through"),
  next: say("Next picture", "Send the next validation picture through"),
  draw: say("Draw your own", "Draw a digit, and send that through"),
  gallery: (from: number, to: number, of: number) =>
    `${count(from)} to ${count(to)} of ${count(of)} units, the most telling first.`,
  galleries: {
    change: say("What was learnt", "The weights less the random ones that they started as"),
    weights: say("Weights", "The weights as they are"),
  },
  galleryOf: {
    plane: "Each shows its output over the plane.",
    curve: "Each shows its output along the input.",
    change: "Ink on blue stirs a unit, and ink on orange calms it.",
    weights: "Ink on blue stirs a unit, and ink on orange calms it.",
    profile: "Each has the colour of the rows that stir it most.",
  },
  moreTelling: "‹ More telling",
  lessTelling: "Less telling ›",
  range: (low: number, high: number) => `From ${figure(low)} to ${figure(high)}`,
  bias: (bias: number) => `Bias ${bias.toPrecision(6)}`,
  weight: (unit: number, source: number, weight: number) =>
    `weight[${unit}, ${source}] = ${weight.toPrecision(6)}`,
  route: (from: string, to: string) => `From ${from} to ${to}`,
  matrix: (outputs: number, inputs: number) => ({
    title: `Weight matrix, ${count(outputs)} × ${count(inputs)}`,
    lines: [
      Math.max(outputs, inputs) > 32
        ? "An even sample, with a row for each unit"
        : "A row for each unit",
    ],
  }),
  tiles: {
    plane: "Its output at each point of the plane",
    curve: "Its output along the input",
    weights: "Its weight for each pixel",
    change: "How its weight for each pixel has changed since the start",
    profile: "Its mean output for each class, or from low targets to high",
    matrix: "Weights",
  } satisfies Record<Tiles["kind"], string>,
};

export const health = {
  untrained: "Train the network to see how its layers fare.",
  at: (epoch: number) => `Epoch ${count(epoch)}`,
  columns: {
    trend: say(
      "Over time",
      "Gradients share one scale of powers of ten; shares run from 0 to 100%",
    ),
    weights: say("Weights", "How the layer's weights are spread"),
    activations: say("Outputs", "How the layer's outputs are spread"),
  },
  about: {
    gradient: say("Gradient", "How strongly the loss pulls on this layer's weights"),
    dead: say("Dead units", "Those that are above zero for no row, and so get no gradient"),
    saturated: say("Saturated units", "Those at a flat end of their curve for nine rows in ten"),
  },
  gradient: (size: string) => `gradient ${size}`,
  dead: (share: string) => `${share} dead`,
  saturated: (share: string) => `${share} saturated`,
};

export const parameters = {
  layer: "Layer",
  name: say("Name", "Its key in the model's state_dict"),
  shape: say("Shape", "A Linear's weight has a row for each output"),
  values: "Show its values, which you can type over",
  count: "Count",
  total: "In all",
};
