import type { Inspection } from "../api/types";
import type { Messages } from "../text";

export type Tab = keyof Messages["result"]["tabs"];

const MOST_CLASSES_CONFUSED = 20;

/** The views that suit this data, the most telling one first. */
export function tabsFor({ spec, problem }: Inspection): Tab[] {
  const classes = problem.labels?.length;
  const overview: Tab[] = !classes
    ? ["scatter"]
    : classes <= MOST_CLASSES_CONFUSED
      ? ["confusion"]
      : [];
  if ("features" in spec.data) return [classes ? "boundary" : "fit", ...overview, "mistakes"];
  if (!problem.picture) return [...overview, "importance", "examples", "mistakes"];
  const isDigits = typeof problem.labels![0] === "number";
  return ["examples", "confusion", "mistakes", ...(isDigits ? (["pad"] as const) : [])];
}

export const showFor = (tab: Tab) =>
  tab === "boundary" || tab === "fit" ? "picture" : tab === "pad" ? "nothing" : tab;
