import { say } from "../described";
import { count } from "../format";

const rows = (number: number, kind = "") => `${count(number)} ${kind}row${number === 1 ? "" : "s"}`;

export const report = {
  open: say(
    "Test score",
    "Look once you have settled on a network: choose by the validation curve",
  ),
  reveal: "Show test score",
  working: "Fitting a linear model and boosted trees on the same rows…",
  measures: {
    accuracy: (number: number) => `Accuracy on ${rows(number, "test ")}: higher is better`,
    average_precision: (number: number) =>
      `Average precision on ${rows(number, "test ")}: higher is better`,
    rmse: (number: number) => `Typical error (RMSE) on ${rows(number, "test ")}: lower is better`,
  },
  models: {
    network: say("Your network", "With the weights that the run kept"),
    constant: say("One answer for all", "The commonest class, or the mean"),
    linear: say("Linear model", "scikit-learn's logistic or ridge regression"),
    trees: say("Boosted trees", "scikit-learn's HistGradientBoosting, with its defaults"),
  },
  rankingOne: (label: string) =>
    `“${label}” is rare, so accuracy would say little. Average precision is 1 if all its rows are ranked first.`,
  rankingSeveral:
    "Some classes are rare, so accuracy would say little. Each class with five test rows or more counts the same here.",
  rocAuc: (value: string) => `The ROC AUC is ${value}, where 0.5 is chance.`,
  method: (number: number) =>
    `The bands are 95% intervals. Each model is compared with yours on the same rows, and was fitted on ${rows(number)} that are not test rows.`,
  lookOnce: "If you change the network because of this score, the next one will flatter it.",

  threshold: "Threshold",
  predictsFrom: (label: string) => `Predict “${label}” from a probability of`,
  atThreshold: (label: string, chance: string) => `“${label}” from ${chance}`,
  reset: say("Reset", "Go back to the threshold that the run ended with"),
  origins: {
    even: "At 0.5, the likelier class is predicted.",
    chosen: "This threshold balances precision and recall best on the validation rows.",
    own: "Choose by the validation rows, or the test rows will flatter your choice.",
  },
  follows:
    "These counts, predictions, the confusion matrix and exports follow the threshold. The scores at the top and the training curves do not.",
  charts: {
    roc: say("ROC", "Each threshold is a point. The dashed line is chance"),
    precisionRecall: say(
      "Precision against recall",
      "Each threshold is a point. The dashed line is chance",
    ),
    calibration: say(
      "Calibration",
      "Dots near the dashed line mean that the probabilities can be trusted. Larger dots hold more rows",
    ),
  },
  probabilityOf: (label: string) => `Probability of “${label}”`,
  actualShare: "Share that are",
  rows: (number: number) => rows(number),
  finding: (label: string) => `Finding “${label}”`,
  parts: { validation: "Validation rows", test: "Test rows" },
  rare: "rare",
  figures: {
    found: say("Found", "Rows of the class that are called so"),
    missed: say("Missed", "Rows of the class that are not called so"),
    falseAlarms: say("False alarms", "Other rows that are called so"),
    passed: say("Rightly passed", "Other rows that are not called so"),
    precision: say("Precision", "Of the rows that are called so, the share that are"),
    recall: say("Recall", "Of the rows of the class, the share found"),
    accuracy: say("Accuracy", "The share of all rows that get their own class"),
    falseAlarmRate: say("False alarm rate", "Of the other rows, the share that are called so"),
    averagePrecision: say("Average precision", "1 if all the rows of the class are ranked first"),
  },
};
