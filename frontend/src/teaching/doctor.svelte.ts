import { api } from "../api/client";
import type { Spec, Symptom } from "../api/types";
import { Attempts } from "../state/attempts.svelte";
import type { Experiment } from "../state/experiment";
import type { LiveRun } from "../state/live-run.svelte";
import { oneAtATime } from "../state/one-at-a-time";
import { nextFrame, restAfter } from "../state/resting";
import { same } from "../state/same";
import type { LessonProgress } from "./lesson-progress.svelte";

const LEAST_REST_MS = 1500;

type Diagnosis = Awaited<ReturnType<typeof api.diagnosis>>;

const canBeExamined = ({ epoch, run, progress }: LiveRun) =>
  (epoch > 0 || run.status === "diverged") &&
  run.status !== "queued" &&
  progress?.stage !== "redoing";

/** What is wrong with the run on show, and how the last fix fared. */
export class Doctor {
  /** Which of the findings is on show. */
  index = $state(0);
  readonly attempts = new Attempts(() => this.refresh());
  /** The run that was last asked about. It has no diagnosis if that failed. */
  #seen = $state.raw<{ live: LiveRun; diagnosis?: Diagnosis }>();
  #trial = $state.raw<{ fix: Spec; lossBefore: number } | null>(null);

  constructor(private readonly playground: Experiment & { lessonProgress: LessonProgress }) {}

  /** Only for the run on show. In a lesson, it would give the answers away. */
  get #heard() {
    const { player, isCurrent, lessonProgress } = this.playground;
    const isHeard = isCurrent && !lessonProgress.lesson && this.playground.shows("doctor");
    return isHeard && this.#seen?.live === player.live ? this.#seen : undefined;
  }

  get hasFailed() {
    return this.#heard !== undefined && this.attempts.problem !== null;
  }

  /** Null until there is something to go by. */
  get findings() {
    return this.#heard?.diagnosis?.findings ?? null;
  }

  get remark() {
    return this.#heard?.diagnosis?.remark_coded ?? null;
  }

  get finding(): Symptom | undefined {
    return this.findings?.[this.index] ?? this.findings?.[0];
  }

  /** The validation loss before and after, once the fix has run. */
  get proof() {
    const run = this.playground.player.live?.run;
    if (!run || !same(run.spec, this.#trial?.fix)) return null;
    if (run.status !== "finished" && run.status !== "diverged") return null;
    return { before: this.#trial!.lossBefore, after: run.validation?.loss ?? Infinity };
  }

  /** The run on show becomes the ghost behind its fix. */
  tryFix({ fix }: Symptom) {
    const { player } = this.playground;
    const { run, points } = player.live!;
    const latest = run.status === "diverged" ? undefined : points.at(-1)?.val_loss;
    this.#trial = { fix, lossBefore: run.validation?.loss ?? latest ?? Infinity };
    this.index = 0;
    player.ghost = null;
    this.playground.editAndTrain(fix);
  }

  refresh = oneAtATime(async () => {
    await nextFrame();
    const { player } = this.playground;
    const live = player.live;
    if (!live || !canBeExamined(live)) return this.attempts.clear();
    const diagnosis = await this.attempts.make(api.diagnosis(live.run.id));
    this.#seen = { live, diagnosis };
    // It is the lesser of two watchers, so it rests four times as long.
    await restAfter(4 * (diagnosis?.seconds ?? 0), live, () => live !== player.live, LEAST_REST_MS);
  });
}
