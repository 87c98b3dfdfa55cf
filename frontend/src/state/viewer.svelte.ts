import { api } from "../api/client";
import type { Change, Question, Scene, Silenced, Trace } from "../api/types";
import { Attempts } from "./attempts.svelte";
import { isActive, type LiveRun } from "./live-run.svelte";
import { Loading } from "./loading.svelte";
import { oneAtATime } from "./one-at-a-time";
import { nextFrame, restAfter } from "./resting";

/** The inside of the run on show, fetched one picture at a time. */
export class Viewer {
  scene = $state.raw<Scene | null>(null);
  /** The epoch that the timeline is set to. Null follows the run. */
  moment = $state<number | null>(null);
  /** What is drawn on the pad, on its way through the network. */
  drawn = $state.raw<Trace | null>(null);
  /** For pictures: the validation row that goes through the network while nothing is drawn. */
  example = $state(0);
  /** The pad's drawing as a PNG in base64, for the views that take it further. */
  drawing = $state<string | null>(null);
  /** What was done by hand to the network on show. The run itself stays as it is. */
  changes = $state.raw<Change[]>([]);
  silenced = $state.raw<Silenced[]>([]);
  readonly attempts = new Attempts(() => this.#refresh());
  /** The server may have to load the run again first, or to train its snapshots again. */
  readonly loading = new Loading();
  #question = $state.raw<Omit<Question, "epoch">>({});
  /** The question that `scene` answers. */
  #answered = $state.raw<Omit<Question, "epoch">>();
  /** The user has asked for another picture than the one on show. */
  #isAsked = false;
  /** The run that `scene` was last fetched from. */
  #fetchedRun?: string;
  #frame = nextFrame();
  /** Ends a rest, or the wait for a picture that is no longer wanted. */
  #interrupt = () => {};

  constructor(private readonly live: () => LiveRun | null) {}

  /** The epoch on show, where it is not the latest: also the one that an ended run fell back on. */
  get pastEpoch() {
    if (this.moment !== null) return this.scene?.epoch;
    const run = this.live()?.run;
    return run && run.weights_epoch !== run.epoch ? (run.weights_epoch ?? undefined) : undefined;
  }

  get isAltered() {
    return this.changes.length + this.silenced.length > 0;
  }

  /** For a request about just the weights that are on show. */
  get epochAsked() {
    return this.moment === null ? null : (this.scene?.epoch ?? null);
  }

  alter({ changes = this.changes, silenced = this.silenced }) {
    [this.changes, this.silenced, this.#isAsked] = [changes, silenced, true];
    this.#refresh();
  }

  get trace() {
    return this.drawn ?? this.scene?.trace;
  }

  /** The answer to another question stays only for the moment that the next one usually takes. */
  get result() {
    const isLate = this.attempts.problem || this.loading.isSlow;
    return isLate && this.#answered !== this.#question ? null : this.scene?.result;
  }

  ask(question: Omit<Question, "epoch">) {
    this.#question = question;
    this.#isAsked = true;
    this.#interrupt();
    this.#refresh();
  }

  goTo(epoch: number | null) {
    // Within one pull of the timeline each picture is waited for, or the server would be flooded.
    if ((epoch === null) !== (this.moment === null)) this.#interrupt();
    this.moment = epoch;
    this.#isAsked = true;
    this.#refresh();
  }

  onOtherRun() {
    this.moment = null;
    [this.changes, this.silenced] = [[], []];
    this.attempts.clear();
    this.#interrupt();
  }

  /** The past does not change, so news of the run matters only while following it. */
  onNews = () => void (this.moment === null && this.#refresh());

  #refresh: () => Promise<void> = oneAtATime(async () => {
    // One request for each frame at most. The next is on its way while the last is painted.
    await this.#frame;
    this.#frame = nextFrame();
    const [live, isAsked, question] = [this.live(), this.#isAsked, this.#question];
    this.#isAsked = false;
    if (!live || (live.isCutOff && !isAsked && !this.attempts.problem)) return;
    if (!live.hasModel) return void (this.scene = null);
    const { run } = live;
    if (run.status === "queued") return;

    const coarse = run.uses_every_core && isActive(run) && this.moment === null;
    const whole = { ...question, epoch: this.moment, coarse };
    const request = this.isAltered
      ? api.viewAltered(run.id, { ...whole, changes: this.changes, silenced: this.silenced })
      : api.view(run.id, whole);
    const answer = this.#unlessInterrupted(this.attempts.make(request));
    // Nobody waits for the next picture of a run that they see training.
    const isAwaited = isAsked || !isActive(run) || this.#fetchedRun !== run.id;
    const scene = await (isAwaited ? this.loading.during(answer) : answer);
    if (!scene || live !== this.live()) return;
    [this.scene, this.#fetchedRun, this.#answered] = [scene, run.id, question];

    // What an asked picture cost, perhaps with loading the run, says little about the next.
    if (isAsked || this.moment !== null) return;
    const isCutShort = () => live !== this.live() || this.#isAsked;
    await this.#unlessInterrupted(restAfter(scene.seconds, live, isCutShort));
  });

  #unlessInterrupted<T>(work: Promise<T>) {
    return Promise.race([work, new Promise<void>((resolve) => (this.#interrupt = resolve))]);
  }
}
