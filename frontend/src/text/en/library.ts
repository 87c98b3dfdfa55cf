import type { PresetName } from "../../api/types";
import { say, type Described } from "../described";
import { some } from "./plural";

export const runs = {
  empty:
    "Nothing here yet. Runs that you start on purpose, name, predict with or export are listed here.",
  noLeftovers: "There are none.",
  leftovers: "Runs left behind by edits",
  clear: say(
    "Clear these",
    "Delete your own, but for those on show or in training. Name one to keep it",
  ),
  columns: {
    name: "Name, and what changed",
    network: "Network",
    status: "Status",
    score: "Test",
    when: "Started",
  },
  onShow: "On show",
  unnamed: "No name",
  changes: "Changes from the run before",
  unchanged: "The same as the run before",
  moreChanges: (number: number) => `and ${number} more`,
  fewerChanges: "Show fewer",
  open: say("Open", "Show this run in the playground"),
  rename: say("Run name", "Type a name for this run"),
  delete: say("Delete", "Delete this run, its curves and its weights"),
  confirmDelete: "Delete for good",
  hidden: "Hidden",
  ofAMember: "By a class member",
  pick: "Compare this run",
  older: "Show older runs",
  epochs: (number: number) => some(number, "epoch"),
};

export const presets = {
  validation:
    "Tutorials train on all 60,000 images and watch the test score. Here 6,000 are kept for " +
    "validation, so that the test set chooses nothing and its score stays honest.",
  groups: {
    classics: "Tutorial classics",
    tasks: "Three tasks, and counting parameters",
    blocks: "Batch norm, residuals, initialisation",
    overfitting: "Overfitting and its cures",
    underfitting: "Underfitting",
    gradients: "Vanishing and exploding gradients",
  },
  each: {
    mnist_classic: say("MNIST classic", "784-512-256-10 with dropout and Adam: about 98%"),
    fashion_one_layer: say("Fashion, one hidden layer", "784-256-10 with plain SGD: about 85%"),
    fashion_two_layers: say("Fashion, two hidden layers", "784-128-128-10: little or no better"),
    parabola: say("Parabola", "ReLUs bend a line into y = x². Try switching them off"),
    no_activation: say("No activation", "MNIST with the ReLU off scores about 92%, not 10%"),
    task_regression: say("Regression", "10-32-1 on diabetes: 385 parameters, squared error"),
    task_two_classes: say("Two classes", "4-8-1: 49 parameters, one logit, no sigmoid"),
    task_many_classes: say("Three classes", "4-8-3 on iris: 67 parameters, no softmax"),
    fast_rate_plain: say("Too high a rate", "At this rate the plain network learns nothing"),
    fast_rate_batchnorm: say("…with batch norm", "The same rate, and now it learns"),
    residual: say("Residual blocks", "Three blocks of ReLU(x + Linear(ReLU(Linear(x))))"),
    init_he_xavier: say("He and Xavier", "He for the ReLU layers, Xavier for the output"),
    init_zeros: say("All zeros", "Units that start alike stay alike, so nothing is learnt"),
    overfitting: say("Overfitting", "A large network learns the noise of a few points by heart"),
    cure_dropout: say("…with dropout", "No unit can count on the others"),
    cure_weight_decay: say("…with weight decay", "Small weights make a smooth boundary"),
    cure_early_stopping: say("…with early stopping", "Stop before the noise is learnt"),
    few_digits: say("Few digits", "1,200 MNIST images are soon known by heart"),
    cure_rotation: say("…with ±10° rotation", "No image looks the same twice"),
    underfitting: say("Underfitting", "Two units and 30 epochs cannot follow a spiral"),
    cure_capacity: say("…with more capacity", "More units and more epochs can"),
    vanishing: say("Vanishing gradients", "Six sigmoids leave the first layers no gradient"),
    cure_relu_he: say("…with ReLU and He", "The signal keeps its size through every layer"),
    cure_batchnorm: say("…with batch norm", "Each sigmoid is kept in its steep part"),
    exploding: say("Exploding gradients", "Large first weights drive the loss to infinity"),
    cure_clipping: say("…with clipping at 1.0", "No step is larger than the learning rate"),
  } satisfies Record<PresetName, Described>,
};
