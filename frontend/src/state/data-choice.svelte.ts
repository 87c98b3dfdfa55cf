import { api } from "../api/client";
import type { DatasetInfo, Spec } from "../api/types";
import { carry, isSameNetwork, type Starter, type Work } from "./carry";
import type { Experiment } from "./experiment";
import type { LearningRate } from "./learning-rate.svelte";
import type { Painting } from "./painting";
import { same } from "./same";

interface Parts {
  datasets: DatasetInfo[];
  painting: Painting;
  learningRate: LearningRate;
}

interface Carried {
  /** As the user left it, so that nothing wears off on the way through several data sets. */
  work: Work;
  isDismissed: boolean;
}

/** All but the rows, so that more noise or another stroke is no change. */
const setupOf = ({ data, ...rest }: Spec) => [rest, "features" in data && data.features];

/** Choosing other data keeps what the user has made, and offers that data's starter instead. */
export class DataChoice {
  #carried = $state.raw<Carried | null>(JSON.parse(sessionStorage.carried ?? "null"));

  constructor(private readonly playground: Experiment & Parts) {}

  /** What was kept in place of the starter, until it is edited or the offer is dismissed. */
  get kept() {
    const { spec } = this.playground;
    const starter = this.#builtIn(spec.data.name);
    if (!starter || !this.#isAsCarried || this.#carried!.isDismissed) return null;
    if (same(setupOf(spec), setupOf(starter.spec))) return null;
    return isSameNetwork(spec, starter.spec) ? "settings" : "network";
  }

  get hasOwnNetwork() {
    const { spec } = this.playground;
    const starter = this.#builtIn(spec.data.name);
    return !starter || !isSameNetwork(spec, starter.spec);
  }

  async choose(name: string) {
    if (name === this.playground.spec.data.name) return;
    const starter = this.#builtIn(name)!;
    const data =
      "points" in starter.spec.data ? this.playground.painting.latest : starter.spec.data;
    this.playground.edit(await this.carryTo({ ...starter, spec: this.#starterFor(data) }));
  }

  /** The spec on show, fitted to the starter's data. */
  async carryTo(starter: Starter) {
    const work = this.#isAsCarried ? this.#carried!.work : await this.#work();
    this.#store({ work, isDismissed: false });
    return carry(work, starter);
  }

  takeStarter = () => this.playground.edit(this.#starterFor(this.playground.spec.data));

  dismiss = () => this.#store({ ...this.#carried!, isDismissed: true });

  #builtIn(name: string) {
    return this.playground.datasets.find((each) => each.name === name);
  }

  /** On the rows of this built-in data. */
  #starterFor(data: Spec["data"]): Spec {
    const { spec } = this.#builtIn(data.name)!;
    const features = "features" in spec.data && { features: spec.data.features };
    return { ...spec, data: { ...data, ...features } as Spec["data"] };
  }

  /** Worked out from the spec on show, so that it holds through undo, redo and a reload. */
  get #isAsCarried() {
    const { spec } = this.playground;
    const [work, starter] = [this.#carried?.work, this.#builtIn(spec.data.name)];
    if (!work || !starter || work.spec.data.name === spec.data.name) return false;
    return same(setupOf(spec), setupOf(carry(work, starter)));
  }

  async #work(): Promise<Work> {
    const { inspection, learningRate } = this.playground;
    const spec = learningRate.afresh(this.playground.spec);
    const starter =
      this.#builtIn(spec.data.name)?.spec ?? (await api.suggest(spec.data).catch(() => null));
    return { spec, starter, problem: inspection.problem };
  }

  #store(carried: Carried) {
    this.#carried = carried;
    sessionStorage.carried = JSON.stringify(carried);
  }
}
