import { api } from "../api/client";
import type { Lesson, LessonName, StepName, StepResult } from "../api/types";
import type { Comparer } from "../compare/comparer.svelte";
import { Attempts } from "../state/attempts.svelte";
import type { Experiment } from "../state/experiment";
import { oneAtATime } from "../state/one-at-a-time";
import { same } from "../state/same";

interface Place {
  lesson: Lesson;
  index: number;
  guess: number | null;
}

/** The lesson under way. It is kept with the tab, so that it outlasts a reload. */
export class LessonProgress {
  #place = $state.raw<Place | null>(JSON.parse(sessionStorage.lesson ?? "null"));
  result = $state.raw<StepResult | null>(null);
  done = $state.raw<LessonName[]>(JSON.parse(localStorage.lessonsDone ?? "[]"));
  readonly attempts = new Attempts(() => this.check());
  #sweep?: string;

  constructor(private readonly playground: Experiment & { comparer: Comparer }) {}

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

  begin(lesson: Lesson, index = 0) {
    const { before } = lesson.steps[index];
    this.#move({ lesson, index, guess: null });
    this.playground.hidden = [];
    if (!same(before, this.playground.spec)) this.playground.editAndTrain(before);
  }

  predict(guess: number) {
    this.#move({ ...this.#place!, guess });
  }

  async makeTheChange() {
    const { after } = this.step;
    if ("layers" in after) this.playground.editAndTrain(after);
    else await this.playground.comparer.sweep(after, (id) => (this.#sweep = id));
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

  leave = () => this.#move(null);

  /** A step that has been borne out stays so while the learner plays on. */
  check = oneAtATime(async () => {
    const place = this.#place;
    if (!place || place.guess === null || this.result?.holds) return;
    const { inspection, player } = this.playground;
    const isOfASweep = !("layers" in this.step.after);
    if (isOfASweep && !this.#sweep) return;
    const evidence = isOfASweep ? { sweep: this.#sweep } : { run: player.live?.run.id };
    const request = api.checkStep(this.step.name as StepName, inspection.spec, evidence);
    const result = await this.attempts.make(request);
    if (place !== this.#place) return this.attempts.clear();
    this.result = result ?? null;
    // On large data an edit waits for Train, and the step has no other edit to wait for.
    const isDue = result?.is_changed && result.holds === null && !isOfASweep;
    if (isDue && inspection.large) this.playground.editAndTrain({});
  });

  #move(place: Place | null) {
    [this.#place, this.result, this.#sweep] = [place, null, undefined];
    this.attempts.clear();
    sessionStorage.lesson = JSON.stringify(place);
  }
}
