/** The server's records of the layer types, optimizers, tasks and data sets. */

import type { Catalog, Task, Training } from "../api/types";

/** It never changes, and is there before anything of the workspace is drawn. */
export let catalog: Catalog;

export function setCatalog(served: Catalog) {
  catalog = served;
}

/** The loss that a network trains on, with the name that its words are under. */
export function lossOf(task: Task, { loss }: Training) {
  const record = catalog.tasks[task];
  const other = loss && record.other_losses[loss];
  return other ? { name: loss, ...other } : { name: task, ...record.loss };
}
