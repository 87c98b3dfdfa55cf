import { api } from "../api/client";
import type { Point, Run, Spec, View } from "../api/types";
import { hasEnded, LiveRun } from "./live-run.svelte";
import { oneAtATime } from "./one-at-a-time";

const EPOCHS_A_SECOND = 30;
const SECONDS_TO_WATCH = 14;
const EPOCHS_WORTH_A_GHOST = 10;
/** Within one long epoch. Each new epoch is drawn as soon as it comes. */
const MS_BETWEEN_PICTURES = 400;

export interface Ghost {
  id: string;
  points: Point[];
}

/** Slow enough to watch, yet over in a quarter of a minute however many epochs there are. */
const paceFor = (spec: Spec) =>
  Math.max(EPOCHS_A_SECOND, (spec.train.epochs ?? 0) / SECONDS_TO_WATCH);

/** Anonymous, and kept for the life of the tab. It makes the server's turns fair. */
const client: string = (sessionStorage.client ??= Math.random().toString(36).slice(2));

/** The run on show, the one before it, and the picture of what it has learnt. */
export class Player {
  live = $state.raw<LiveRun | null>(null);
  ghost = $state.raw<Ghost | null>(null);
  view = $state.raw<View | null>(null);
  /** The last run of each spec that was trained on purpose here, for when undo comes back to it. */
  #trained = new Map<string, string>();
  #lastDrawn = 0;

  /** A draft is a quick run that the next edit replaces. */
  async start(spec: Spec, options: { draft: boolean; paused?: boolean }) {
    const pace = options.draft ? paceFor(spec) : undefined;
    this.show(await api.start(spec, { ...options, client, pace }));
  }

  async earlierRunOf(spec: Spec) {
    const id = this.#trained.get(JSON.stringify(spec));
    return id ? api.run(id).catch(() => null) : null;
  }

  async resume() {
    const { id, draft, spec } = this.live!.run;
    await api.resume(id, draft ? paceFor(spec) : undefined);
  }

  show(run: Run | null) {
    const before = this.live;
    if (before && before.run.id === run?.id) return;
    before?.close();
    if (run && !run.draft) this.#trained.set(JSON.stringify(run.spec), run.id);
    // A run that was started on purpose goes on, and can be found again among the past runs.
    if (before?.run.draft && !hasEnded(before.run) && !run?.draft) {
      api.stop(before.run.id).catch(() => {});
    }
    if (!before || before.run.spec.data.name !== run?.spec.data.name) {
      this.ghost = this.view = null;
    } else if (before.epoch >= (this.ghost && before.run.draft ? EPOCHS_WORTH_A_GHOST : 1)) {
      this.ghost = { id: before.run.id, points: before.points };
    }
    this.live =
      run &&
      new LiveRun(run, {
        onChange: this.#redraw,
        onProgress: () =>
          performance.now() - this.#lastDrawn > MS_BETWEEN_PICTURES && this.#redraw(),
        onDeleted: () => this.forget(run.id),
      });
  }

  /** Takes a deleted run off the page. */
  forget(id: string) {
    for (const [spec, each] of this.#trained) if (each === id) this.#trained.delete(spec);
    if (this.ghost?.id === id) this.ghost = null;
    if (this.live?.run.id !== id) return;
    this.live.close();
    this.live = this.view = this.ghost = null;
  }

  #redraw = oneAtATime(async () => {
    await new Promise(requestAnimationFrame); // Never fires in a hidden tab, which needs no picture.
    this.#lastDrawn = performance.now();
    const live = this.live;
    if (!live || live.isCutOff || live.progress?.stage === "redoing") return;
    const { id, status, test } = live.run;
    if (status === "queued") return;
    const hasModel = hasEnded(live.run) ? test !== null : status !== "interrupted";
    const view = hasModel ? await api.view(id).catch(() => this.view) : null;
    if (live === this.live) this.view = view;
  });
}
