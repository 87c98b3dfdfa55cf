import { api, explain } from "../api/client";
import type { Plan, UploadData } from "../api/types";
import { client } from "../state/tabs";
import type { Leaks } from "../tables/leaks.svelte";

type View = { sweep: string } | { runs: string[] } | "start";

/** What the Compare dialog shows. It is kept while the dialog is closed. */
export class Comparer {
  isOpen = $state(false);
  view = $state.raw<View>("start");
  problem = $state<string | null>(null);

  constructor(private readonly leaks: Leaks) {}

  show(view: View) {
    [this.view, this.problem, this.isOpen] = [view, null, true];
  }

  async sweep(plan: Plan) {
    const tryAgain = (data: UploadData) => this.sweep({ ...plan, spec: { ...plan.spec, data } });
    try {
      if (!(await this.leaks.allow(await api.inspect(JSON.stringify(plan.spec)), tryAgain))) return;
      this.show({ sweep: (await api.startSweep(plan, client)).id });
    } catch (error) {
      this.show("start");
      this.problem = explain(error);
    }
  }
}
