import { api } from "../api/client";
import type { Change, Silenced, Spec, Weights } from "../api/types";
import { keyOfPath } from "../network/layers";
import { Attempts } from "../state/attempts.svelte";
import type { Experiment } from "../state/experiment";
import { oneAtATime } from "../state/one-at-a-time";
import { same } from "../state/same";

export type WeightPlace = Omit<Change, "value">;

const isAt = (change: Change, { tensor, index }: WeightPlace) =>
  change.tensor === tensor && same(change.index, index);

/** Weights that the user drags or types, and units that they silence, in the run on show. */
export class HandEdits {
  /** All the weights that the changes are made to. A large network's cannot be had. */
  #base = $state.raw<{ run: string; weights: Weights }>();
  readonly attempts: Attempts = new Attempts(() => this.fetchBase());

  constructor(private readonly playground: Experiment & { hold(): void }) {}

  get #viewer() {
    return this.playground.player.viewer;
  }

  /** The picture must be of the network that the spec describes. */
  get isPossible() {
    return this.playground.isCurrent && this.#viewer.scene !== null;
  }

  get hasChanges() {
    return this.#viewer.changes.length > 0;
  }

  /** A weight of the Linear with this key or, without a `source`, a bias. */
  placeOf(key: string, unit: number, source: number | null): WeightPlace {
    const { name } = this.playground.inspection.tensors.find(
      ({ path, name }) =>
        keyOfPath(path) === key && name.endsWith(source === null ? "bias" : "weight"),
    )!;
    return { tensor: name, index: source === null ? [unit] : [unit, source] };
  }

  valueAt(place: WeightPlace) {
    return this.#viewer.changes.find((change) => isAt(change, place))?.value;
  }

  set(place: WeightPlace, value: number) {
    if (!this.hasChanges) this.playground.hold();
    const others = this.#viewer.changes.filter((change) => !isAt(change, place));
    this.#viewer.alter({ changes: [...others, { ...place, value }] });
  }

  isSilenced(unit: Silenced) {
    return this.#viewer.silenced.some((each) => same(each, unit));
  }

  silence(unit: Silenced, isSilent: boolean) {
    const others = this.#viewer.silenced.filter((each) => !same(each, unit));
    this.#viewer.alter({ silenced: isSilent ? [...others, unit] : others });
  }

  dropChanges = () => void (this.hasChanges && this.#viewer.alter({ changes: [] }));

  discard = () => this.#viewer.alter({ changes: [], silenced: [] });

  fetchBase: () => Promise<void> = oneAtATime(async () => {
    const run = this.playground.player.live?.run.id;
    if (!run || !this.hasChanges || !this.playground.inspection.can_hold_weights)
      return this.attempts.clear();
    const listed = await this.attempts.make(api.weights(run, { epoch: this.#viewer.epochAsked }));
    this.#base = listed && { run, weights: listed.weights };
  });

  /** The experiment that starts from the weights on show, if any of them were changed. */
  get asSpec(): Spec | undefined {
    const { spec, player, isCurrent } = this.playground;
    const { changes } = this.#viewer;
    if (!changes.length || !isCurrent || this.#base?.run !== player.live!.run.id) return undefined;
    const weights = structuredClone(this.#base.weights);
    for (const { tensor, index, value } of changes) {
      const row = index
        .slice(0, -1)
        .reduce((list, at) => list[at] as unknown[], weights[tensor] as unknown[]);
      row[index.at(-1)!] = value;
    }
    return { ...spec, weights };
  }
}
