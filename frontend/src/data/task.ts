import type { Data, Spec } from "../api/types";

/** The other task has other losses, and may have no labels to smooth. */
export const withTask = ({ data, train }: Spec, task: "classification" | "regression") => ({
  data: { ...data, task } as Data,
  train: { ...train, loss: null, label_smoothing: 0 },
});
