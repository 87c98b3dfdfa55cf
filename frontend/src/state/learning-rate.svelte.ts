import { api, explain, Refused } from "../api/client";
import type { Spec } from "../api/types";
import type { LessonProgress } from "../teaching/lesson-progress.svelte";
import { text } from "../text";
import type { Experiment } from "./experiment";
import { hasEnded, isActive, type LiveRun } from "./live-run.svelte";

const MOST_REMEMBERED = 50;

/** A run's `lr_changes` as JSON, and its id. */
type Steered = [changes: string, run: string];

const steeredSoFar = (): Steered[] => JSON.parse(localStorage.steered ?? "[]");

/**
 * The rate in the box, which is the one that trains. Changes that were typed there during a run
 * belong to that run. Changes that were written into a spec are a schedule, and stay.
 */
export class LearningRate {
  /** On its way to the run. */
  #sent = $state<number | null>(null);
  #steered = $state.raw(steeredSoFar());

  constructor(private readonly playground: Experiment & { lessonProgress: LessonProgress }) {}

  get shown() {
    const { spec, isCurrent, player } = this.playground;
    const live = isCurrent ? player.live : null;
    let epoch = !live ? 1 : hasEnded(live.run) ? live.epoch || 1 : live.epoch + 1;
    // What was typed stays in the box while it waits for the next epoch.
    if (live && this.#steeredRun(spec) === live.run.id) epoch = Infinity;
    const { lr, lr_changes } = spec.train;
    return this.#sent ?? lr_changes.findLast((each) => each.epoch <= epoch)?.lr ?? lr;
  }

  /** For a new run: the rate in the box from the start, in place of an earlier run's changes. */
  afresh(spec: Spec): Spec {
    if (!this.#steeredRun(spec)) return spec;
    return { ...spec, train: { ...spec.train, lr: this.shown, lr_changes: [] } };
  }

  /** A run that is under way takes the new rate as it goes. Otherwise it is an edit like any other. */
  async set(lr: number) {
    const live = this.#underWay;
    if (!live) return this.#edit(lr);
    this.#sent = lr;
    try {
      await this.#steer(live, lr);
    } catch (error) {
      const hasJustEnded =
        error instanceof Refused && error.refusal.detail_coded.code === "run-has-ended";
      if (hasJustEnded) this.#edit(lr);
      else this.playground.notice = explain(error);
    } finally {
      this.#sent = null;
    }
  }

  get #underWay() {
    const { player, isCurrent, inspection, lessonProgress } = this.playground;
    const { live, ownRun } = player;
    if (!live || !ownRun || !isCurrent || hasEnded(ownRun)) return null;
    // A lesson's step is an edit. So is a quick run's first rate, since an edit starts it anew.
    const hasBegun = live.epoch > 0 || ownRun.batch || inspection.large;
    return !lessonProgress.lesson && hasBegun ? live : null;
  }

  #edit(lr: number) {
    this.playground.edit({ train: { ...this.playground.spec.train, lr, lr_changes: [] } });
  }

  async #steer(live: LiveRun, lr: number) {
    const changed = await api.changeRate(live.run.id, lr);
    const { lr_changes } = changed.spec.train;
    this.#steered = [
      ...steeredSoFar().slice(1 - MOST_REMEMBERED),
      [JSON.stringify(lr_changes), changed.id],
    ];
    localStorage.steered = JSON.stringify(this.#steered);
    live.run = { ...live.run, spec: changed.spec };
    this.playground.edit(changed.spec);

    const from = lr_changes.at(-1)!.epoch;
    const isAWait = this.playground.inspection.large || !isActive(changed);
    if (isAWait && from > changed.epoch + 1)
      this.playground.notice = text.player.rateFrom(lr, from);
  }

  #steeredRun({ train }: Spec) {
    const changes = JSON.stringify(train.lr_changes);
    return this.#steered.findLast(([each]) => each === changes)?.[1];
  }
}
