import { say } from "../described";
import { count } from "../format";
import { some } from "./plural";

export const example = {
  title: "One example",
  open: say(
    "One example",
    "Follow an example to the loss and back, in numbers. Or click any point, row or picture",
  ),
  close: say("Stop following", "Put the numbers away"),
  previous: say("Step back", "The step before"),
  next: say("Step on", "The next step"),
  play: say("Play the steps", "Go through the steps one after another"),
  pause: say("Pause the steps", "Stay at this step"),
  steps: "Steps",
  untrained: "Train the network as it is now to follow an example through it.",
  forwardTo: (layer: string) => `Forward: ${layer}`,
  backTo: (layer: string) => `Backward: ${layer}`,
  input: "The example becomes the input numbers. In training, a whole batch goes in at once.",
  forward: {
    linear: "Each unit adds up its inputs times their weights, and its bias. Click one to see.",
    activation: "The activation bends each number on its own.",
    norm: "Each number is centred, scaled and shifted.",
    residual: "The block's input comes over the skip, and is added to its result.",
    periodic: "Learnt waves of each input are put beside the inputs.",
  },
  loss: {
    two: (label: string, second: string) =>
      `The right answer is ${label}, and p is the probability of ${second}. A wrong guess costs the more, the surer it is.`,
    classes: (label: string) =>
      `The right answer is ${label}. The lower its probability p, the higher the loss.`,
    value: (value: string, scaled: string) =>
      `The right answer is ${value}, which is y = ${scaled} on the network's scale.`,
  },
  fromTheLoss:
    "Backpropagation starts here. Pink numbers are gradients: how fast the loss rises with each number.",
  backward: {
    linear:
      "Each unit adds up the gradients of the units that it feeds, times the weights to them.",
    activation: "Each gradient is multiplied by the activation's slope.",
    norm: "The gradients are scaled as the numbers were.",
    residual: "A sum hands its gradient to both of its parts unchanged.",
    periodic: "Each input collects the gradients of its waves.",
  },
  throughLayerNorm:
    "Each number also moved the row's mean and spread, so the gradients are mixed as well as scaled.",
  andTheWires: " A wire's gradient is its input times its unit's gradient.",
  andTheSkip: " The gradient that comes down the skip is added.",
  clickAUnit: "Click a unit or a wire to see its sum and its chain rule.",
  update: "One step",
  updated:
    "Every weight moves against its gradient. This is a trial on a copy: the run stays as it is.",
  updatedAfresh:
    "Every weight moves against its gradient, as in the optimizer's first step. The run stays as it is.",
  overflows: "A step from here would make the numbers overflow.",
  chance: (label: string, moved: string) => `p(${label}) ${moved}`,
  prediction: (moved: string) => `prediction ${moved}`,
  pixel: (row: number, column: number) => `pixel ${row}, ${column}`,
  columns: ["", "input", "× weight", "= product"],
  rest: (terms: number) => `The other ${count(terms)} together`,
  sum: "Sum z",
  gradientIn: "The gradient that comes back to it",
  fromTheNext:
    "Its gradient: each weight that leaves it, times the gradient of the unit that it leads to",
  backThrough: (layer: string) => `Back through ${layer}`,
  chainRule: "Its gradient is its input times the unit's gradient:",
  biasRule: "A bias is a weight whose input is always 1:",
  oneStepOf: (optimizer: string) => `One step of ${optimizer}:`,
  withAllMoved: "With every weight moved so:",
};

export const byHand = {
  title: "Weights by hand",
  dragHint: "Drag up or down to change it",
  silence: say("Silence this unit", "Set its output to 0, to see what it contributed"),
  summary: (changes: number, silenced: number) =>
    [
      changes && `${some(changes, "weight")} changed.`,
      silenced && `${some(silenced, "unit")} silenced.`,
    ]
      .filter(Boolean)
      .join(" "),
  loss: (before: string, after: string) => `Val loss ${before} → ${after}`,
  accuracy: (before: string, after: string) => `· accuracy ${before} → ${after}`,
  trainOn: say("Train on", "Start a new run from the weights on show"),
  keep: say("Keep", "Make the weights on show the start of the experiment, and wait there"),
  discard: say("Put back", "Show the run as it really is"),
  tooLarge: "This network is too large to train on from here. Put the weights back to go on.",
  notInThisView: "This view shows the run without that.",
  startsFromThem: "This network starts from weights that were set by hand.",
  forget: say("Forget them", "Start from random weights again"),
  dropped: "The weights that were set by hand do not fit this edit. Undo brings them back.",
  untrained: "Train the network as it is now to see its values.",
  fromRow: say("From row", "The first of the 32 rows on show"),
  fromColumn: say("From column", "The first of the 32 columns on show"),
};

export const pixels = {
  open: say("Which pixels count?", "See what the answer depends on, and fool the network"),
  picture: "The picture",
  gradient: (label: string) => `More ink on blue speaks for ${label}, and on orange against it`,
  nudged: "Nudged against that",
  says: (label: string, chance: string) => `${label}, at ${chance}`,
  nudge: (share: number) => `Nudge each pixel by ${share}% of white`,
  how: "This is the gradient by the pixels instead of by the weights. Each pixel is moved the way that harms the answer.",
  never: "No nudge in this direction fools the network.",
  fooledAt: (share: number) => `${share}% is enough to fool it`,
};
