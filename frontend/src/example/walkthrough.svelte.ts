import { api } from "../api/client";
import type { Backprop } from "../api/types";
import { Attempts } from "../state/attempts.svelte";
import type { Experiment } from "../state/experiment";
import { oneAtATime } from "../state/one-at-a-time";
import { stepsFor } from "./steps";

const MS_PER_STEP = 800;

export interface Example {
  split: "train" | "val";
  index: number;
}

/** One example of the data, followed through the network in numbers. */
export class Walkthrough {
  example = $state.raw<Example | null>(null);
  /** The unit of a Linear whose sum is wanted. */
  unit = $state.raw<{ layer: string; index: number; source?: number } | null>(null);
  isPlaying = $state(false);
  readonly attempts: Attempts = new Attempts(() => this.refresh());
  #known = $state.raw<{ run: string; answer: Backprop }>();
  #at = $state(0);
  #timer?: number;

  constructor(private readonly playground: Experiment & { hold(): void }) {}

  get answer() {
    const { player, isCurrent } = this.playground;
    const isOfThisRun = isCurrent && this.#known?.run === player.live?.run.id;
    return this.example && isOfThisRun ? this.#known?.answer : undefined;
  }

  steps = $derived.by(() => (this.answer ? stepsFor(this.answer) : []));
  at = $derived(Math.min(this.#at, this.steps.length - 1));
  step = $derived(this.steps.at(this.at));
  done = $derived(this.steps.slice(0, this.at + 1));

  /** The first example plays from the start. Another is seen at the step that was reached. */
  open(example: Example) {
    const { viewer } = this.playground.player;
    if (viewer.silenced.length) viewer.alter({ silenced: [] });
    if (example.split === "val") viewer.example = example.index;
    if (!this.example) {
      this.playground.hold();
      this.#at = 0;
      this.play();
    }
    this.example = example;
  }

  close = () => {
    this.pause();
    this.attempts.clear();
    this.example = null;
    this.#known = undefined;
  };

  goTo(at: number) {
    this.pause();
    this.#at = at;
  }

  play = () => {
    this.pause();
    if (this.steps.length && this.at === this.steps.length - 1) this.#at = 0;
    this.isPlaying = true;
    this.#timer = setInterval(() => {
      if (!this.answer) return;
      this.#at = this.at + 1;
      if (this.at === this.steps.length - 1) this.pause();
    }, MS_PER_STEP);
  };

  pause = () => {
    clearInterval(this.#timer);
    this.isPlaying = false;
  };

  refresh: () => Promise<void> = oneAtATime(async () => {
    const { live, viewer } = this.playground.player;
    if (!this.example || !live?.hasModel || !this.playground.isCurrent) return;
    const { example, unit } = this;
    const question = { ...example, unit, epoch: viewer.epochAsked, changes: viewer.changes };
    const answer = await this.attempts.make(
      api.backprop(live.run.id, { ...question, gradients: false }),
    );
    this.#known = answer && { run: live.run.id, answer };
  });
}
