import { api } from "../api/client";
import type { Lesson, LessonName, LessonView, Spec, StepName, StepResult } from "../api/types";
import type { HandEdits } from "../by-hand/hand-edits.svelte";
import type { Comparer } from "../compare/comparer.svelte";
import { Attempts } from "../state/attempts.svelte";
import type { Experiment } from "../state/experiment";
import { hasEnded } from "../state/live-run.svelte";
import { oneAtATime } from "../state/one-at-a-time";
import { same } from "../state/same";

interface Place {
  lesson: Lesson;
  index: number;
  guess: number | null;
  /** A step that has been borne out stays so while the learner plays on. */
  passed?: StepResult;
}

interface Parts {
  comparer: Comparer;
  handEdits: HandEdits;
}

/** The lesson under way. It is kept with the tab, so that it outlasts a reload. */
export class LessonProgress {
  #place = $state.raw<Place | null>(JSON.parse(sessionStorage.lesson ?? "null"));
  result = $state.raw<StepResult | null>(this.#place?.passed ?? null);
  /** What the page is yet to show for the step. */
  wantedView = $state.raw<LessonView | null>(null);
  /** Whether the page shows what the step asks to see. */
  isAtGoal = $state(false);
  done = $state.raw<LessonName[]>(JSON.parse(localStorage.lessonsDone ?? "[]"));
  readonly attempts = new Attempts(() => this.check());
  #sweep?: string;

  constructor(private readonly playground: Experiment & Parts) {
    if (this.lesson) this.wantedView = (this.result && this.step.goal) ?? this.step.opening;
  }

  get lesson() {
    return this.#place?.lesson;
  }

  get index() {
    return this.#place!.index;
  }

  get step() {
    return this.lesson!.steps[this.index];
  }

  get guess() {
    return this.#place!.guess;
  }

  /** The step is about weights that were set by hand, and the run on show has moved on from them. */
  get hasTrainedAway() {
    const { player, isCurrent } = this.playground;
    if (!this.lesson || !this.step.before.weights || !isCurrent) return false;
    const { epoch, run } = player.live!;
    return Boolean(epoch || run.batch || hasEnded(run));
  }

  /** The network on show is not one that the step's numbers are true of. */
  get hasStrayed() {
    const { before, after, change } = this.step;
    if (this.wantedView || !("layers" in after)) return false;
    if (this.hasTrainedAway) return true;
    const shown = this.playground.handEdits.asSpec ?? this.playground.spec;
    if (!change.length) return !same(shown, before) && !same(shown, after);
    return Boolean(before.weights) && !same({ ...shown, weights: before.weights }, before);
  }

  begin(lesson: Lesson, index = 0) {
    this.#move({ lesson, index, guess: null });
    this.playground.hidden = [];
    this.setUp();
  }

  setUp() {
    this.#show(this.step.before, this.step.opening);
  }

  #show(spec: Spec, view: LessonView | null) {
    // An edit to a spec with weights waits at them.
    if (spec.weights) this.playground.edit(spec);
    else if (!same(spec, this.playground.spec)) this.playground.editAndTrain(spec);
    this.playground.handEdits.discard();
    this.wantedView = view;
  }

  predict(guess: number) {
    this.#move({ ...this.#place!, guess });
  }

  async makeTheChange() {
    const { after, goal, opening } = this.step;
    if (!("layers" in after))
      return this.playground.comparer.sweep(after, (id) => (this.#sweep = id));
    if (goal || after.weights) this.#show(after, goal ?? opening);
    else this.playground.editAndTrain(after);
  }

  get isWaitingForASweep() {
    return this.#sweep !== undefined && this.result?.holds == null;
  }

  next() {
    const { name, steps } = this.lesson!;
    if (this.index + 1 < steps.length) return this.begin(this.lesson!, this.index + 1);
    this.done = [...new Set([...this.done, name])];
    localStorage.lessonsDone = JSON.stringify(this.done);
    this.leave();
  }

  leave = () => {
    this.#move(null);
    this.wantedView = null;
  };

  check = oneAtATime(async () => {
    const place = this.#place;
    if (!place || place.guess === null || this.result?.holds) return;
    if (this.hasStrayed || this.wantedView || (this.step.goal && !this.isAtGoal))
      return void (this.result = null);
    const { inspection, player, handEdits } = this.playground;
    const spec = handEdits.asSpec ?? inspection.spec;
    const isOfASweep = !("layers" in this.step.after);
    if (isOfASweep && !this.#sweep) return;
    const evidence = isOfASweep ? { sweep: this.#sweep } : { run: player.live?.run.id };
    const request = api.checkStep(this.step.name as StepName, spec, evidence);
    const result = await this.attempts.make(request);
    if (place !== this.#place) return this.attempts.clear();
    if (result?.holds) return this.#move({ ...place, passed: result });
    this.result = result ?? null;
    // On large data an edit waits for Train, and the step has no other edit to wait for.
    const isDue = result?.is_changed && result.holds === null && !isOfASweep;
    if (isDue && inspection.large) this.playground.editAndTrain({});
  });

  #move(place: Place | null) {
    [this.#place, this.result, this.#sweep] = [place, place?.passed ?? null, undefined];
    this.attempts.clear();
    sessionStorage.lesson = JSON.stringify(place);
  }
}
