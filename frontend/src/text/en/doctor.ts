import type { Symptom } from "../../api/types";
import { say } from "../described";

export const doctor = {
  title: "Doctor",
  waiting: "If a run goes wrong, the cause shows here.",
  nothingYet: "Nothing wrong so far.",
  healthy: "Nothing wrong with this run.",
  cure: (cure: string) => `Fix: ${cure}`,
  next: "The next finding",
  tryFix: say("Try the fix", "Train it, with this run behind it as the pale curve"),
  helped: (before: string, after: string) =>
    `The fix helped: the validation loss went from ${before} to ${after}.`,
  didNotHelp: (before: string, after: string) =>
    `The fix did not help: the validation loss went from ${before} to ${after}. Undo takes it back.`,
  codes: {
    no_activation: "No activation",
    diverged: "Diverged",
    vanishing_gradients: "Vanishing gradients",
    exploding_gradients: "Exploding gradients",
    dead_units: "Dead units",
    symmetric_units: "Identical units",
    overfitting: "Overfitting",
    underfitting: "Underfitting",
    unstable: "Rate too high",
  } satisfies Record<Symptom["code"], string>,
};
