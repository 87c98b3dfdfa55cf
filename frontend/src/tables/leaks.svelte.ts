import { api } from "../api/client";
import type { Inspection, UploadData } from "../api/types";
import type { Experiment } from "../state/experiment";
import { same } from "../state/same";
import { note, saidOf } from "./choices";

export interface LeakQuestion {
  data: UploadData;
  /** The columns that, together, give the target away. */
  columns: string[];
  /** False if nothing would be left to learn from. */
  hasOtherColumns: boolean;
  tryAgain(data: UploadData): void;
}

/** Only the user can tell a leak from a true law, so training waits until they have said which. */
export class Leaks {
  question = $state.raw<LeakQuestion | null>(null);

  constructor(private readonly playground: Experiment) {}

  /** Whether training may start. If not, the user is asked, and an answer calls `tryAgain`. */
  async allow({ spec, problem, warnings }: Inspection, tryAgain: LeakQuestion["tryAgain"]) {
    if (!warnings.some(({ code }) => code === "leak")) return true;
    const data = spec.data as UploadData;
    const { leaks } = (await api.table(data.name)).columns.find(
      ({ name }) => name === data.target,
    )!;
    const { laws } = saidOf(data.name);
    const columns = leaks.find(
      (group) =>
        group.every((name) => problem.columns.includes(name)) &&
        !laws.some((law) => same(law, [data.target, ...group])),
    );
    if (!columns) return true;
    const hasOtherColumns = columns.length < problem.columns.length;
    this.question = { data, columns, hasOtherColumns, tryAgain };
    return false;
  }

  keep() {
    const { data, columns } = this.question!;
    note(data.name, { laws: [...saidOf(data.name).laws, [data.target, ...columns]] });
    this.#goOn(data);
  }

  leaveOut(columns: string[]) {
    const { data } = this.question!;
    const without = { ...data, drop: [...data.drop, ...columns] };
    if (same(this.playground.inspection.spec.data, data)) this.playground.edit({ data: without });
    this.#goOn(without);
  }

  #goOn(data: UploadData) {
    const { tryAgain } = this.question!;
    this.question = null;
    tryAgain(data);
  }
}
