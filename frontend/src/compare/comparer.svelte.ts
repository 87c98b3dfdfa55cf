import { api } from "../api/client";
import type { Plan, UploadData } from "../api/types";
import { Action } from "../state/attempts.svelte";
import { client } from "../state/tabs";
import type { Leaks } from "../tables/leaks.svelte";

type View = { sweep: string } | { runs: string[] } | "start";

/** What the Compare dialog shows. It is kept while the dialog is closed. */
export class Comparer {
  isOpen = $state(false);
  view = $state.raw<View>("start");
  /** Whatever is done in the dialog, such as starting or stopping a sweep. */
  readonly action = new Action();

  constructor(private readonly leaks: Leaks) {}

  show(view: View) {
    [this.view, this.isOpen] = [view, true];
    this.action.clear();
  }

  async sweep(plan: Plan, onstarted?: (id: string) => void) {
    const tryAgain = (data: UploadData) =>
      this.sweep({ ...plan, spec: { ...plan.spec, data } }, onstarted);
    await this.action.run(async () => {
      if (!(await this.leaks.allow(await api.inspect(JSON.stringify(plan.spec)), tryAgain))) return;
      const { id } = await api.startSweep(plan, client);
      this.show({ sweep: id });
      onstarted?.(id);
    });
    if (this.action.problem) [this.view, this.isOpen] = ["start", true];
  }
}
