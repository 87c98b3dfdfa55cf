import { api } from "../api/client";
import type { Plan, Run, UploadData } from "../api/types";
import { Action } from "../state/attempts.svelte";
import { client } from "../state/tabs";
import type { Leaks } from "../tables/leaks.svelte";

type View = { sweep: string } | { runs: string[] } | "start";

export const oldestFirst = (runs: Run[]) =>
  runs.toSorted((a, b) => Date.parse(a.created) - Date.parse(b.created));

/** What the Compare dialog shows. It is kept while the dialog is closed. */
export class Comparer {
  isOpen = $state(false);
  view = $state.raw<View>("start");
  /** Whatever is done in the dialog, such as starting or stopping a sweep. */
  readonly action = new Action();
  /** Meanwhile another click starts nothing. */
  #isStarting = false;

  constructor(private readonly leaks: Leaks) {}

  show(view: View) {
    [this.view, this.isOpen] = [view, true];
    this.action.clear();
  }

  sweep = (plan: Plan, onstarted?: (id: string) => void) =>
    this.#start(async () => plan, onstarted);

  /** Trains the specs of some runs from several seeds. */
  isTheGapReal = (ids: string[]) =>
    this.#start(async () => {
      const runs = await Promise.all(ids.map(api.run));
      const [spec, ...against] = oldestFirst(runs).map((run) => run.spec);
      return { spec, against, chronological: true };
    });

  async #start(planned: () => Promise<Plan>, onstarted?: (id: string) => void) {
    if (this.#isStarting) return;
    this.#isStarting = true;
    await this.action.run(async () => {
      const plan = await planned();
      const tryAgain = (data: UploadData) =>
        this.sweep({ ...plan, spec: { ...plan.spec, data } }, onstarted);
      if (!(await this.leaks.allow(await api.inspect(JSON.stringify(plan.spec)), tryAgain))) return;
      const { id } = await api.startSweep(plan, client);
      this.show({ sweep: id });
      onstarted?.(id);
    });
    this.#isStarting = false;
    if (this.action.problem) [this.view, this.isOpen] = ["start", true];
  }
}
