/** What the user has said of each table. The browser keeps it, so that it is said only once. */

import type { Column, Reading, Table, UploadData } from "../api/types";

/** Without a `split`, the server chooses one. */
export type Choices = Pick<UploadData, "name" | "target" | "drop" | "kinds"> & Partial<UploadData>;

export interface Said {
  /** As opposed to what was worked out from the file. */
  reading: Partial<Reading>;
  choices?: Choices;
  /** Suspected leaks that are true laws: each is a target, then the columns that fix it. */
  laws: string[][];
}

const key = (id: string) => `said ${id}`;

export const saidOf = (id: string): Said => ({
  reading: {},
  laws: [],
  ...JSON.parse(localStorage.getItem(key(id)) ?? "{}"),
});

export function note(id: string, changes: Partial<Said>) {
  localStorage.setItem(key(id), JSON.stringify({ ...saidOf(id), ...changes }));
}

export const forget = (id: string) => localStorage.removeItem(key(id));

export const kindIn = ({ kinds }: Choices, { name, kind }: Column) =>
  Object.hasOwn(kinds, name) ? kinds[name] : kind;

export const spreadAs = ({ spread, other_spread }: Column, kind: Column["kind"]) =>
  other_spread?.kind === kind ? other_spread : spread;

/** The choices that apply to this table, which may be another reading than they were made on. */
export function fitted(table: Table, choices?: Choices): Choices {
  const column = (name?: string | null) => table.columns.find((each) => each.name === name);
  if (!choices) return { name: table.id, target: table.likely_target, drop: [], kinds: {} };
  const { target, task, drop, kinds, split } = choices;
  return {
    ...choices,
    name: table.id,
    version: undefined, // An old run's rules of preparing are no choice of the user's.
    target: column(target) ? target : table.likely_target,
    task: column(target) ? task : null,
    drop: drop.filter(column),
    kinds: Object.fromEntries(
      Object.entries(kinds).filter(([name, kind]) => column(name)?.kinds.includes(kind)),
    ),
    split: split === "random" || column(split) ? split : undefined,
  };
}

/** For a new reading of the same file. A column whose name has changed is known by its place. */
export function carried({ choices, laws }: Said, from: Table, to: Table) {
  const isAlike =
    from.reading.sheet === to.reading.sheet && from.columns.length === to.columns.length;

  function renamed(name: string) {
    const isStillThere = to.columns.some((each) => each.name === name);
    const at = from.columns.findIndex((each) => each.name === name);
    return isAlike && !isStillThere && at >= 0 ? to.columns[at].name : name;
  }

  return {
    laws: laws.map((law) => law.map(renamed)),
    choices: choices && {
      ...choices,
      target: renamed(choices.target),
      drop: choices.drop.map(renamed),
      kinds: Object.fromEntries(
        Object.entries(choices.kinds).map(([name, kind]) => [renamed(name), kind]),
      ),
      split: choices.split && renamed(choices.split),
    },
  };
}
