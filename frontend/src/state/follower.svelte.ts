import { Attempts } from "./attempts.svelte";
import type { LiveRun } from "./live-run.svelte";
import { Loading } from "./loading.svelte";
import { oneAtATime } from "./one-at-a-time";
import type { Player } from "./player.svelte";
import { nextFrame, restAfter } from "./resting";
import { same } from "./same";

const LEAST_REST_MS = 200;

interface Requests<Question, Answer> {
  /** What the user has chosen to see. */
  question(): Question;
  /** Then news of the run cannot change the answer. */
  isSettled(question: Question): boolean;
  /** Ever better answers. The next is asked for only while it is still wanted. */
  answers(live: LiveRun, question: Question): AsyncIterator<Answer>;
}

/** Keeps a view in step with the run on show. Make it while a component is being set up. */
export class Follower<Question, Answer extends { seconds: number }> {
  readonly attempts = new Attempts(() => this.#refresh());
  readonly loading = new Loading();
  #known = $state.raw<{ live: LiveRun; question: Question; answer: Answer }>();
  #refresh = async () => {};
  #isOpen = true;

  constructor(
    private readonly player: Player,
    private readonly requests: Requests<Question, Answer>,
  ) {
    // Each run has a queue of its own, so that none waits for a slow answer about the one before.
    const refresh = $derived(oneAtATime(this.#fetch.bind(this, player.live)));
    $effect(() => {
      const { live } = player;
      void [live?.hasModel, live?.run.status === "queued"];
      if (!requests.isSettled(requests.question())) void [live?.epoch, live?.run, live?.progress];
      (this.#refresh = refresh)();
    });
    $effect(() => () => ((this.#isOpen = false), this.attempts.close()));
  }

  /** The last answer stays while the next is on its way, unless that is slow and of another run. */
  get shown() {
    const { live } = this.player;
    const isOutdated = this.#known?.live !== live && this.loading.isSlow;
    return live?.hasModel && !isOutdated && !this.attempts.problem ? this.#known : undefined;
  }

  /** The user has asked for something else than is on show, and it takes a while. */
  get isBehind() {
    return this.loading.isSlow && !same(this.#known?.question, this.requests.question());
  }

  async #fetch(live: LiveRun | null) {
    await nextFrame();
    const question = this.requests.question();
    const isGone = () => !this.#isOpen || live !== this.player.live;
    const isUnwanted = () => isGone() || !same(question, this.requests.question());
    if (isGone() || !live?.hasModel || live.run.status === "queued") return;
    const isAnswered = this.#known?.live === live && same(this.#known.question, question);
    if (isAnswered && this.requests.isSettled(question) && !this.attempts.problem) return;

    const answers = this.requests.answers(live, question);
    let seconds = 0;
    while (!isUnwanted()) {
      const next = await this.loading.during(
        this.attempts.make(
          answers.next().catch((error) => (isGone() ? null : Promise.reject(error))),
        ),
      );
      if (!next || next.done || isGone()) break;
      this.#known = { live, question, answer: next.value };
      seconds += next.value.seconds;
    }
    await restAfter(seconds, live, isUnwanted, LEAST_REST_MS);
  }
}
