import { api } from "../api/client";
import type { Point, Run, Spec } from "../api/types";
import { hasEnded, isActive, isLeftover, LiveRun } from "./live-run.svelte";
import { isSameLoss, isSameTask } from "./same-task";
import { client, isAnotherTabs, noteStarted } from "./tabs";
import { Viewer } from "./viewer.svelte";

const SLOW_EPOCHS_A_SECOND = 4;
const EPOCHS_A_SECOND = 30;
const SECONDS_TO_WATCH = 14;
const EPOCHS_WORTH_A_GHOST = 10;

export type Speed = "slow" | "normal" | "full";

export interface Ghost {
  id: string;
  points: Point[];
}

function paceFor({ train }: Spec, speed: Speed) {
  // Normal is slow enough to watch, yet over in a quarter of a minute however many epochs there are.
  const normal = Math.max(EPOCHS_A_SECOND, (train.epochs ?? 0) / SECONDS_TO_WATCH);
  return { slow: SLOW_EPOCHS_A_SECOND, normal, full: undefined }[speed];
}

/** The run on show, and the one before it. */
export class Player {
  live = $state.raw<LiveRun | null>(null);
  ghost = $state.raw<Ghost | null>(null);
  speed = $state<Speed>(sessionStorage.speed ?? "normal");
  readonly viewer = new Viewer(() => this.live);
  /** The last run of each spec that was trained on purpose here, for when undo comes back to it. */
  #trained = new Map<string, string>();
  /** The endless run that this tab stopped watching when it was hidden. */
  #unwatched: LiveRun | null = null;

  /** `member` is what `owner` is in this person's runs. */
  constructor(readonly member: string) {}

  /** The run on show, unless it is another person's or tab's. No other is ever changed in passing. */
  get ownRun() {
    const run = this.live?.run;
    return run?.owner === this.member && !isAnotherTabs(run.id) ? run : undefined;
  }

  /** Lists the run on show under Runs, and lets it train on after the next edit. */
  async keep() {
    const run = this.ownRun;
    if (run && isLeftover(run)) await api.keep(run.id);
  }

  /** A draft is a quick run that the next edit replaces, unless it is kept. */
  async start(spec: Spec, options: { draft: boolean; paused?: boolean }) {
    const pace = paceFor(spec, this.speed);
    const run = await api.start(spec, { ...options, client, pace, attended: true });
    noteStarted(run.id);
    this.show(run);
  }

  async earlierRunOf(spec: Spec) {
    const id = this.#trained.get(JSON.stringify(spec));
    return id ? api.run(id).catch(() => null) : null;
  }

  async resume() {
    const { id, spec } = this.live!.run;
    await api.resume(id, paceFor(spec, this.speed));
  }

  async setSpeed(speed: Speed) {
    this.speed = sessionStorage.speed = speed;
    if (this.ownRun && isActive(this.ownRun)) await this.resume();
  }

  /** A hidden tab only stops watching. The server pauses an endless run once no tab watches it. */
  async onVisibilityChange() {
    const { live } = this;
    if (!live) return;
    const { run } = live;
    if (document.hidden && run.attended && run.spec.train.epochs === null && isActive(run)) {
      this.#unwatched = live;
      live.close();
    } else if (!document.hidden && this.#unwatched === live) {
      this.#unwatched = null;
      live.reopen();
      const { status, owner } = await api.run(run.id);
      if (status === "paused" && owner === this.member && live === this.live) await this.resume();
    }
  }

  show(run: Run | null) {
    const before = this.live;
    if (before && before.run.id === run?.id) return;
    before?.close();
    if (before && !before.run.draft)
      this.#trained.set(JSON.stringify(before.run.spec), before.run.id);
    // The server stops only this tab's own leftover. Any other run goes on.
    if (before?.run.draft && !hasEnded(before.run) && !run?.draft) {
      api.leave(before.run.id, client).catch(() => {});
    }
    if (!before || !run || !isSameTask(before.run.spec, run.spec)) {
      this.ghost = this.viewer.scene = null;
    } else if (!isSameLoss(before.run.spec, run.spec)) {
      this.ghost = null;
    } else if (before.epoch >= (this.ghost && before.run.draft ? EPOCHS_WORTH_A_GHOST : 1)) {
      this.ghost = { id: before.run.id, points: before.points };
    }
    this.viewer.onOtherRun();
    this.live =
      run &&
      new LiveRun(run, {
        onChange: this.viewer.onNews,
        isFullSpeed: () => this.speed === "full",
        onDeleted: () => this.forget(run.id),
      });
  }

  /** Takes a deleted run off the page. */
  forget(id: string) {
    for (const [spec, each] of this.#trained) if (each === id) this.#trained.delete(spec);
    if (this.ghost?.id === id) this.ghost = null;
    if (this.live?.run.id !== id) return;
    this.live.close();
    this.live = this.viewer.scene = this.ghost = null;
  }
}
