/** Which runs stand in which of the two lists, and which run each is told apart from. */

import type { Damaged, Run } from "../api/types";

export type Listed = Run | Damaged;

export const isSound = (run: Listed): run is Run => run.status !== "damaged";

const isOlder = (run: Run, than: Run) => Date.parse(run.created) < Date.parse(than.created);

/** The run on show belongs to the main list, at the place of its date. Lists have the newest first. */
export function withRunOnShow(kept: Listed[], shown?: Run) {
  if (!shown || kept.some(({ id }) => id === shown.id)) return kept;
  const at = kept.findIndex((run) => isSound(run) && isOlder(run, shown));
  return kept.toSpliced(at < 0 ? kept.length : at, 0, shown);
}

/**
 * The same person's run before this one. For a kept run that is the kept run before, if there is
 * one, since the last of many edits between the two would not tell them apart.
 */
export function runBefore(run: Run, kept: Listed[], leftovers: Listed[]) {
  const newestIn = (runs: Listed[]) =>
    runs.filter(isSound).find((each) => each.owner === run.owner && isOlder(each, run));
  const [lastKept, lastLeftover] = [newestIn(kept), newestIn(leftovers)];
  if (!lastKept || !lastLeftover) return lastKept ?? lastLeftover;
  const isKept = kept.some(({ id }) => id === run.id);
  return isKept || isOlder(lastLeftover, lastKept) ? lastKept : lastLeftover;
}
