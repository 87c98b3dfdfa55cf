import { api } from "../api/client";
import type { Spec, Sweep } from "../api/types";
import { usePlayground } from "../state/playground.svelte";
import type { Known } from "./naming";

/** The spec of a sweep's first run, once it has come, and what it tells for naming the groups. */
export function useFirstRun(sweep: () => Sweep) {
  const { tables } = usePlayground();
  let spec = $state.raw<Spec>();
  // The sweep is shown without it, as when that run has been deleted.
  api.run(sweep().groups[0].runs[0]).then(
    (run) => (spec = run.spec),
    () => {},
  );
  return {
    get spec() {
      return spec;
    },
    get known(): Known {
      return { layers: spec?.layers, titleOf: (name) => tables.titleOf(name) };
    },
  };
}
