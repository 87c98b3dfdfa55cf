import { api } from "../api/client";
import type { Question, Scene, Trace } from "../api/types";
import { isActive, type LiveRun } from "./live-run.svelte";
import { oneAtATime } from "./one-at-a-time";

/** A run waits while it is looked at. Resting nine times as long keeps that to a tenth. */
const REST_PER_SECOND_LOOKED = 9;
/** A run on large data uses every core, so even painting takes time from it. */
const LEAST_REST_MS_OF_A_LARGE_RUN = 700;

export function restAfter(seconds: number, { run }: LiveRun, least = 0) {
  const isLarge = "rotate" in run.spec.data;
  const ms = Math.max(
    1000 * seconds * REST_PER_SECOND_LOOKED,
    isLarge ? LEAST_REST_MS_OF_A_LARGE_RUN : least,
  );
  return new Promise((wake) => setTimeout(wake, isActive(run) ? ms : 0));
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

  constructor(private readonly live: () => LiveRun | null) {}

  /** The epoch on show, where it is not the latest: also the one that an ended run fell back on. */
  get pastEpoch() {
    if (this.moment !== null) return this.scene?.epoch;
    const run = this.live()?.run;
    return run && run.weights_epoch !== run.epoch ? (run.weights_epoch ?? undefined) : undefined;
  }

  ask(question: Omit<Question, "epoch">) {
    this.#question = question;
    this.refresh();
  }

  goTo(epoch: number | null) {
    this.moment = epoch;
    this.refresh();
  }

  /** The past does not change, so news of the run matters only while following it. */
  onNews = () => void (this.moment === null && this.refresh());

  refresh = oneAtATime(async () => {
    await nextFrame();
    const live = this.live();
    if (!live || live.isCutOff || live.run.status === "queued") return;
    if (!live.hasModel) return void (this.scene = null);
    const scene = await api
      .view(live.run.id, { ...this.#question, epoch: this.moment })
      .catch(() => null);
    if (!scene || live !== this.live()) return;
    this.scene = scene;
    if (this.moment === null) await restAfter(scene.seconds, live);
  });
}
