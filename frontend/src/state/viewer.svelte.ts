import { api } from "../api/client";
import type { Question, Scene, Trace } from "../api/types";
import { isActive, type LiveRun } from "./live-run.svelte";
import { oneAtATime } from "./one-at-a-time";

/** A run waits while it is looked at. Resting this many times as long keeps that to a twentieth. */
const REST_PER_SECOND_LOOKED = 19;
const LEAST_REST_MS_ON_EVERY_CORE = 1500;
/** A paced run has time to spare between its epochs anyway. */
const SPARE_MS_OF_A_PACED_RUN = 60;

export function restAfter(seconds: number, live: LiveRun, isCutShort: () => boolean, least = 0) {
  const spare = live.msBetweenUpdates ? 0 : SPARE_MS_OF_A_PACED_RUN;
  const ms = Math.max(
    1000 * seconds * REST_PER_SECOND_LOOKED - spare,
    live.run.uses_every_core ? LEAST_REST_MS_ON_EVERY_CORE : 0,
    least,
  );
  const until = performance.now() + ms;
  return new Promise<void>(function check(wake) {
    if (!isActive(live.run) || isCutShort() || performance.now() >= until) wake();
    else setTimeout(check, Math.min(ms, 100), wake);
  });
}

/** Never comes in a hidden tab, which needs no pictures. */
export const nextFrame = () => new Promise(requestAnimationFrame);

/** The inside of the run on show, fetched one picture at a time. */
export class Viewer {
  scene = $state.raw<Scene | null>(null);
  /** The epoch that the timeline is set to. Null follows the run. */
  moment = $state<number | null>(null);
  /** What is drawn on the pad, on its way through the network. */
  trace = $state.raw<Trace | null>(null);
  #question: Omit<Question, "epoch"> = {};
  /** The user has asked for another picture, and must not wait for a rest to end. */
  #isUrgent = false;

  constructor(private readonly live: () => LiveRun | null) {}

  /** The epoch on show, where it is not the latest: also the one that an ended run fell back on. */
  get pastEpoch() {
    if (this.moment !== null) return this.scene?.epoch;
    const run = this.live()?.run;
    return run && run.weights_epoch !== run.epoch ? (run.weights_epoch ?? undefined) : undefined;
  }

  ask(question: Omit<Question, "epoch">) {
    this.#question = question;
    this.#isUrgent = true;
    this.refresh();
  }

  goTo(epoch: number | null) {
    this.moment = epoch;
    this.#isUrgent = true;
    this.refresh();
  }

  /** The past does not change, so news of the run matters only while following it. */
  onNews = () => void (this.moment === null && this.refresh());

  refresh = oneAtATime(async () => {
    await nextFrame();
    this.#isUrgent = false;
    const live = this.live();
    if (!live || live.isCutOff || live.run.status === "queued") return;
    if (!live.hasModel) return void (this.scene = null);
    const coarse = live.run.uses_every_core && isActive(live.run) && this.moment === null;
    const scene = await api
      .view(live.run.id, { ...this.#question, epoch: this.moment, coarse })
      .catch(() => null);
    if (!scene || live !== this.live()) return;
    this.scene = scene;
    if (this.moment === null)
      await restAfter(scene.seconds, live, () => live !== this.live() || this.#isUrgent);
  });
}
