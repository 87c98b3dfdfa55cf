import { say } from "../described";
import { count } from "../format";

export const result = {
  tabs: {
    boundary: {
      ...say("Boundary", "The class that the network gives each point of the plane"),
      caption: "",
    },
    fit: { ...say("Fit", "The value that the network gives each input"), caption: "" },
    scatter: {
      ...say("Predicted", "Predicted against actual values. On the line is right"),
      caption: "Actual → · predicted ↑",
    },
    confusion: {
      ...say("Confusion", "Which classes are taken for which. A cell opens its examples"),
      caption: "Rows: actual",
    },
    importance: {
      ...say(
        "Columns",
        "How far the validation loss rises when each column is shuffled, and how the prediction follows it",
      ),
      caption: "Rise in loss, and effect",
    },
    examples: {
      ...say("Examples", "Some validation rows and their predictions"),
      caption: "Validation rows",
    },
    mistakes: {
      ...say("Mistakes", "The validation rows that it gets most wrong"),
      caption: "The worst first",
    },
    pad: { ...say("Draw", "Draw a digit and watch the units light up"), caption: "" },
  },
  cell: (rows: number, actual: string, predicted: string) =>
    `${count(rows)} of ${actual} taken for ${predicted}`,
  confused: (actual: string, predicted: string) => `${actual}, taken for ${predicted}`,
  back: say("Back", "Back to the confusion matrix"),
  example: (predicted: string, confidence: string | 0 | undefined, actual: string) =>
    `Predicted ${predicted}${confidence ? ` (${confidence})` : ""}, actual ${actual}`,
  row: "Row",
  effect: {
    chance: (label: string) => `probability of “${label}”`,
    ofValue: (column: string) => `The average prediction as ${column} changes`,
    ofClass: (column: string, label: string) =>
      `The average probability of “${label}” as ${column} changes`,
  },
  noExamples: "There are none.",
  paintHere: "Paint some points here",
  drawHere: "Draw a digit",
  seen: "What it sees",
  wipe: say("Wipe the pad", "Start a new drawing"),
  at: (epoch: string) => `at ${epoch}`,
  rateMark: (rate: number) => `rate ${rate}`,
  chartHint: "Drag across to zoom in, double-click to zoom out",
  curveOptions: say("Curves", "A logarithmic scale, and smoothing"),
  log: say("Log scale", "Show the loss by powers of ten"),
  smoothing: say("Smooth", "Average each point with those before it"),
  zoomOut: "Zoom out",
  title: "Result",
  boundary: "Decision boundary",
  surface: "Predicted surface",
  fit: "Fitted curve",
  loss: "Loss",
  accuracy: "Accuracy",
  measures: {
    loss: "How wrong the outputs are, as one number. Training lowers it",
    accuracy: "The share of rows that get their own class",
  },
  train: { ...say("train", "The rows that the network learns from"), short: "train" },
  val: { ...say("validation", "Rows that the network never learns from"), short: "val" },
  ghost: say(
    "Is the gap real?",
    "The pale curves are the run before. Train both from five seeds to see if the difference is real",
  ),
  testHint: "Scored once, when the run ended, on rows that chose nothing",
  testAccuracy: (accuracy: string) => `Test accuracy ${accuracy}`,
  testError: (rmse: string) => `Test RMSE ${rmse}`,
  bestEpoch: (epoch: number) => `Early stopping kept the weights of epoch ${count(epoch)}.`,
  pressTrain: "Press Train to start.",
  pressPlay: "Press Play to start.",
  warming: "Waiting for PyTorch…",
  noModel: "This run has no model to show.",
  actual: "Actual",
  predicted: "Predicted",
};
