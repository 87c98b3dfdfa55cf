import { say } from "../described";

export const map = {
  title: "Map two settings",
  axis: (number: number) => say(`Axis ${number}`, "What changes along it"),
  from: (number: number) => say(`Axis ${number}: from`, "Its first value"),
  to: (number: number) => say(`Axis ${number}: to`, "Its last value"),
  steps: say("Steps", "How many values each axis has"),
  start: say("Draw the map", "Train your network at every point of the map"),
  whyTwo:
    "See where your network learns and where it fails. Every cell is a run that you can open.",
  whyOne: "With one setting, each value is trained from five seeds and the score is plotted.",
  shown: {
    loss: say("Loss", "On the validation rows. Lower is better"),
    accuracy: say("Accuracy", "On the validation rows. Higher is better"),
    boundary: say("Boundary", "What each network predicts over the plane"),
  },
  grid: {
    loss: "Validation loss by setting",
    accuracy: "Validation accuracy by setting",
    boundary: "Boundary by setting",
  },
  score: {
    loss: (score: string) => `loss ${score}`,
    accuracy: (score: string) => `accuracy ${score}`,
  },
  diverged: (count: number, finished: number) =>
    count + finished > 1 ? `${count} of ${count + finished} diverged` : "diverged",
  join: (parts: string[]) => parts.join(", "),
  noScore: "no score yet",
  open: say("Open", "Open this run in the playground"),
  worse: (score: string) => `${score} or worse`,
  better: (score: string) => `${score}, the best`,
  oneSeed: "Each is one run, so small differences may be luck.",
  intervals: "A dot is the mean of the seeds, and its bar the 95% interval.",
  crosses: "A cross marks runs that diverged. They are not in the mean.",
};
