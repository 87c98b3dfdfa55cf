import { api, explain } from "../api/client";
import type { Plan } from "../api/types";
import { client } from "../state/tabs";

type View = { sweep: string } | { runs: string[] } | "start";

/** What the Compare dialog shows. It is kept while the dialog is closed. */
export class Comparer {
  isOpen = $state(false);
  view = $state.raw<View>("start");
  problem = $state<string | null>(null);

  show(view: View) {
    [this.view, this.problem, this.isOpen] = [view, null, true];
  }

  async sweep(plan: Plan) {
    try {
      this.show({ sweep: (await api.startSweep(plan, client)).id });
    } catch (error) {
      this.show("start");
      this.problem = explain(error);
    }
  }
}
