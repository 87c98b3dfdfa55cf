import type { Init, Run, Training } from "../../api/types";
import { say } from "../described";
import { count } from "../format";
import { some } from "./plural";

export const player = {
  play: say("Play", "Go on training, or start again if the run has ended"),
  train: say("Train", "Train this network. On large data, edits wait for this button"),
  pause: say("Pause", "Hold the run where it is"),
  step: say("One epoch", "Go once through the training data, then pause"),
  stepBatch: say("One batch", "Take one step of the optimizer. That batch's points are marked"),
  afterBatch: (batch: number, of: number, epoch: number) =>
    `Batch ${count(batch)} of ${count(of)} in epoch ${count(epoch)}`,
  reset: say("Reset", "Go back to the untrained network"),
  stop: say("Stop", "End the run here, and score it on the test data"),
  epoch: "Epoch",
  progress: "Progress",
  timeline: say("Timeline", "Pull it back to see the network as it was"),
  backToNow: "Back to now",
  speed: say("Speed", "How quickly the epochs pass. The result is the same at any speed"),
  speeds: { slow: "Slow", normal: "Normal", full: "Full" },
  left: (time: string) => `${time} left`,
  compiling: "Preparing the engine for this computer, which happens only once",
  downloading: "Downloading data",
  waiting: "The same experiment is already training here. This run will get its result.",
  redoing: "Redoing the epochs before the interruption",
  divergedShowing: (epoch: number) => `Diverged; showing epoch ${count(epoch)}`,
  stoppedEarly: (best: number) => `Stopped early; epoch ${count(best)} was best`,
  retrain: say("Train the edit", "Stop this run, and train the network as it is now"),
  goesOn: "That run goes on training. Undo, or find it under Runs.",
  rateFrom: (rate: number, epoch: number) =>
    `The epoch under way keeps its rate. The run takes ${rate} from epoch ${count(epoch)}.`,
  untrained: "Not trained yet",
  edited: "Edited since this run",
  status: {
    queued: "Waiting for a worker",
    running: "Training",
    paused: "Paused",
    interrupted: "Interrupted",
    finished: "Finished",
    stopped: "Stopped",
    diverged: "Diverged",
    failed: "Failed",
  } satisfies Record<Run["status"], string>,
};

export const training = {
  more: say("More", "Speed, initialisation, schedule, regularisation and seed"),
  optimizer: say("Optimizer", "The rule that turns gradients into weight changes"),
  lr: say(
    "Learning rate",
    "The size of each step. A run that is under way takes a new one as it goes",
  ),
  endless: say("Until stopped", "Train with no end. It pauses while nobody is watching"),
  forgetChanges: (changes: number) =>
    say(`Forget ${some(changes, "rate change")}`, "Train at the first rate throughout"),
  batch_size: say("Batch size", "How many rows each step learns from. Blank is all of them"),
  allRows: "all",
  epochs: say("Epochs", "Passes over the training data. Blank trains until you stop it"),
  momentum: say("Momentum", "How much of each step is carried into the next"),
  nesterov: say("Nesterov", "Look ahead along the momentum before each step"),
  betas: say("Betas", "How slowly Adam forgets earlier gradients"),
  eachBeta: [
    say("β₁", "How slowly Adam forgets the direction of earlier gradients"),
    say("β₂", "How slowly Adam forgets the size of earlier gradients"),
  ],
  loss: say("Loss function", "What training makes small, and what the loss curves show"),
  label_smoothing: say(
    "Label smoothing",
    "Spreads this share of each label over all classes, against overconfidence. The loss then stays above 0",
  ),
  weight_decay: say("Weight decay", "Pulls all weights towards zero (L2)"),
  l1: say("L1 penalty", "Pushes the weights that matter least to zero"),
  schedule: say("Schedule", "How the learning rate falls over the epochs"),
  step_size: say("Epochs per drop", "Blank drops the rate after each third of the run"),
  gamma: say("Drop factor", "What the rate is multiplied by at each drop"),
  clip_norm: say("Clip gradients at", "Shortens any gradient that is longer than this"),
  patience: say(
    "Early stopping",
    "Stop after this many epochs with no better validation score, and keep the best weights",
  ),
  monitor: say("Best epoch by", "The validation score that early stopping goes by"),
  monitors: { loss: "Loss", accuracy: "Accuracy" },
  seed: say("Seed", "Fixes the first weights, the batches and the dropout"),
  schedules: { constant: "Constant", cosine: "Cosine", step: "Step" } satisfies Record<
    Training["schedule"],
    string
  >,
};

export const init = {
  scheme: say("Initialisation", "How the weights are drawn before training"),
  std: say("Deviation", "The standard deviation of the first weights"),
  bound: say("Bound", "The first weights lie between minus and plus this"),
  inherit: "As the network",
  schemes: {
    default: "PyTorch default",
    he: "He (Kaiming)",
    xavier: "Xavier normal",
    xavier_uniform: "Xavier uniform",
    normal: "Normal",
    uniform: "Uniform",
    zeros: "Zeros",
  } satisfies Record<Init["scheme"], string>,
};
