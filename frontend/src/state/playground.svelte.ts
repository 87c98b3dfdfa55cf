import { createContext } from "svelte";
import { api, explain, Refused } from "../api/client";
import type { Control, DatasetInfo, Inspection, Refusal, Run, Spec, StepSize } from "../api/types";
import { fitWeights } from "../by-hand/fitting";
import { HandEdits } from "../by-hand/hand-edits.svelte";
import { Comparer } from "../compare/comparer.svelte";
import { Walkthrough } from "../example/walkthrough.svelte";
import { Importer } from "../exchange/importer.svelte";
import { Leaks } from "../tables/leaks.svelte";
import { Tables } from "../tables/tables.svelte";
import { LessonProgress } from "../teaching/lesson-progress.svelte";
import { Doctor } from "../teaching/doctor.svelte";
import { text, translate } from "../text";
import { mayPass } from "./attempts.svelte";
import { setCatalog } from "./catalog";
import { DataChoice } from "./data-choice.svelte";
import { History } from "./history.svelte";
import { LearningRate } from "./learning-rate.svelte";
import { hiddenInLink, runsInTab, specInLink } from "./link";
import { hasEnded, isActive, isLeftover } from "./live-run.svelte";
import { oneAtATime } from "./one-at-a-time";
import { Painting } from "./painting";
import { Player, type Speed } from "./player.svelte";
import { same } from "./same";
import { isSameTask } from "./same-task";

const OPENING_DATA = "spiral";
const RETRY_MS = 1000;

export const [usePlayground, providePlayground] = createContext<Playground>();

/** The experiment being edited, kept in step with the server's view of it and with its run. */
export class Playground {
  readonly player: Player;
  readonly leaks = new Leaks(this);
  readonly comparer = new Comparer(this.leaks);
  readonly doctor = new Doctor(this);
  readonly lessonProgress = new LessonProgress(this);
  readonly importer = new Importer(this);
  readonly learningRate = new LearningRate(this);
  readonly painting = new Painting(this);
  readonly dataChoice = new DataChoice(this);
  readonly handEdits = new HandEdits(this);
  readonly walkthrough = new Walkthrough(this);
  readonly history: History<Spec>;
  /** Of the last spec that the server accepted. */
  inspection: Inspection;
  /** Why the current spec cannot be trained. */
  refusal = $state.raw<(Refusal & { spec: Spec }) | null>(null);
  notice = $state<string | null>(null);
  /** The class that painting on the plane adds. */
  brush = $state<number | "eraser">(0);
  /** The controls that the link hides. */
  hidden = $state.raw<Control[]>([]);
  #retry?: number;
  #edits = Promise.resolve();
  #commands = Promise.resolve();

  private constructor(
    readonly datasets: DatasetInfo[],
    readonly tables: Tables,
    inspection: Inspection,
    member: string,
  ) {
    this.player = new Player(member);
    this.inspection = $state.raw(inspection);
    this.history = new History(inspection.spec);
  }

  /** Opens on the link's experiment or the default one, and rejoins this tab's run. */
  static async open(): Promise<Playground> {
    const [catalog, all, { member }] = await Promise.all([
      api.catalog(),
      api.datasets(),
      api.caller(),
    ]);
    setCatalog(catalog);
    const datasets = all.filter((each) => "spec" in each);
    const tables = new Tables(all);
    const fallback = JSON.stringify(datasets.find(({ name }) => name === OPENING_DATA)!.spec);
    let notice = null;
    let hidden = hiddenInLink();

    async function inLink() {
      if (specInLink() !== null || !location.hash.includes("=")) return specInLink() ?? fallback;
      // A TensorFlow Playground link works with only its host changed.
      const imported = await api.import(location.hash);
      [notice, hidden] = [imported.notes_coded.map(translate).join("\n"), imported.hide];
      return JSON.stringify(imported.spec);
    }

    const inspection = await inLink()
      .then(api.inspect)
      .catch((error) => {
        if (mayPass(error)) throw error;
        notice = text.badLink(explain(error));
        return api.inspect(fallback);
      });
    const playground = new Playground(datasets, tables, inspection, member);
    playground.notice = notice;
    playground.hidden = hidden;
    await playground.#rejoin();
    playground.painting.resume();
    return playground;
  }

  get spec() {
    return this.history.current;
  }

  /** Whether the run on show was made from the spec on show. */
  get isCurrent() {
    return same(this.player.live?.run.spec, this.spec);
  }

  shows(control: string) {
    return !(this.hidden as string[]).includes(control);
  }

  get isPlaying() {
    return this.player.live !== null && isActive(this.player.live.run);
  }

  get canGoOn() {
    return this.player.live !== null && !hasEnded(this.player.live.run);
  }

  /** A whole spec is taken as it is written. A part of one starts from the rate in the box. */
  edit(changes: Partial<Spec>, gesture?: object) {
    const isWhole = "version" in changes;
    if (same(isWhole ? changes : { ...this.spec, ...changes }, this.spec)) return;
    this.#recordHandEdits();
    const before = this.spec;
    const next = isWhole ? (changes as Spec) : this.learningRate.afresh({ ...before, ...changes });
    const fitted =
      isWhole || "weights" in changes ? next : { ...next, weights: fitWeights(before, next) };
    this.history.push(fitted, gesture);
    this.notice = next.weights && !fitted.weights ? text.byHand.dropped : null;
    this.#onEdit();
  }

  /** Weights that were changed by hand become a step of the history. False if there are none. */
  #recordHandEdits() {
    const spec = this.handEdits.asSpec;
    if (!spec || same(spec, this.spec)) return false;
    this.history.push(this.learningRate.afresh(spec));
    return true;
  }

  /** Changes by hand are the first thing that it takes back. */
  undo() {
    if (this.#recordHandEdits() || !this.handEdits.hasChanges) this.history.undo();
    this.#onEdit();
  }

  redo() {
    this.history.redo();
    this.#onEdit();
  }

  chooseData = (name: string) => this.dataChoice.choose(name);

  chooseOpeningData = () => this.chooseData(OPENING_DATA);

  /** An experiment that was chosen on purpose, so its run is kept. Large data waits for Train. */
  choose(changes: Partial<Spec>) {
    this.edit(changes);
    const chosen = this.spec;
    this.#command(async () => {
      if (same(this.player.live?.run.spec, chosen)) await this.player.keep();
    });
  }

  /** The same, but large data does not wait. */
  editAndTrain(changes: Partial<Spec>) {
    this.choose(changes);
    this.#command(async () => void (this.isCurrent || this.refusal || (await this.#train())));
  }

  suggest = () =>
    api.suggest(this.spec.data).then(
      // The warnings are no part of a spec, and come again with its inspection.
      ({ warnings, ...spec }: Spec & { warnings?: unknown }) => this.editAndTrain(spec),
      (error) => (this.notice = explain(error)),
    );

  openRun(run: Run) {
    this.#recordHandEdits();
    this.player.show(run);
    this.edit(run.spec);
  }

  get rate() {
    return this.learningRate.shown;
  }

  setRate = (lr: number) => this.#command(() => this.learningRate.set(lr));

  setSpeed = (speed: Speed) => this.#command(() => this.player.setSpeed(speed));

  play = () =>
    this.#command(async () => {
      if (!(await this.#startFromHandEdits())) return;
      this.player.viewer.goTo(null);
      if (!this.canGoOn) return this.#train();
      if (!this.player.live!.epoch) await this.player.keep(); // After Reset, Play starts it.
      await this.player.resume();
    });

  train = (): void => this.#command(() => this.#train());

  pause = () => this.#command(() => api.pause(this.player.live!.run.id));

  /** Keeps the numbers still for whoever is about to read or change them. */
  hold() {
    this.#command(
      async () => this.isPlaying && this.player.ownRun && api.pause(this.player.ownRun.id),
    );
  }

  keepHandEdits = () => this.#command(() => this.#startFromHandEdits());

  stop = () => this.#command(() => api.stop(this.player.live!.run.id));

  reset = (): void => this.#command(() => this.#restart(this.reset, { paused: true }));

  step = () => this.#step("epoch");

  /** The run's `batch` then says where it is. */
  stepBatch = () => this.#step("batch");

  #step(by: StepSize) {
    this.#command(async () => {
      if (!(await this.#startFromHandEdits())) return;
      if (!this.canGoOn && !(await this.#restart(() => this.#step(by), { paused: true }))) return;
      this.player.viewer.goTo(null);
      await api.step(this.player.live!.run.id, by);
    });
  }

  /** Makes a run that waits at the weights on show, if some were changed. False if it cannot. */
  async #startFromHandEdits() {
    const { handEdits } = this;
    if (!handEdits.hasChanges || !this.isCurrent) return true;
    await handEdits.fetchBase();
    if (!handEdits.asSpec) {
      this.notice = handEdits.attempts.problem ?? text.byHand.tooLarge;
      return false;
    }
    this.#recordHandEdits();
    this.#onEdit();
    await this.#edits;
    // On large data no edit starts a run.
    return this.isCurrent || this.#restart(this.reset, { paused: true });
  }

  async #rejoin() {
    const { run, ghost } = runsInTab();
    if (run) this.player.show(await api.run(run).catch(() => null));
    if (ghost) {
      this.player.ghost = { id: ghost, points: await api.metrics(ghost).catch(() => []) };
    }
    await this.#retrainIfQuick();
  }

  #onEdit() {
    // A lesson's points are not the user's painting.
    if (!this.lessonProgress.lesson) this.painting.remember();
    // Changes by hand stay in the picture until the next run's takes its place.
    this.#edits = this.#catchUp().then(this.handEdits.dropChanges);
  }

  #catchUp = oneAtATime(async () => {
    const spec = this.spec;
    try {
      this.inspection = await api.inspect(JSON.stringify(spec));
      this.refusal = null;
      if (this.notice === text.unreachable) this.notice = null;
    } catch (error) {
      if (!(error instanceof Refused)) return this.#tryAgainSoon();
      this.refusal = { ...error.refusal, spec };
      if (!("points" in spec.data) || same(spec.data, this.inspection.spec.data)) return;
      // What was learnt from points that have been rubbed out says nothing any more.
      this.player.show(null);
      this.inspection = await this.painting.standIn();
      return;
    }
    if (spec === this.spec) await this.#retrainIfQuick();
  });

  #tryAgainSoon() {
    this.notice = text.unreachable;
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => (this.#edits = this.#catchUp()), RETRY_MS);
  }

  async #retrainIfQuick() {
    if (this.isCurrent) return;
    const shown = this.player.live?.run;
    try {
      const earlier = await this.player.earlierRunOf(this.spec);
      const tryAgain = () => (this.#edits = this.#catchUp());
      if (earlier) this.player.show(earlier);
      else if (!this.inspection.large && (await this.leaks.allow(this.inspection, tryAgain)))
        // Training at once would sweep away weights that were set by hand.
        await this.player.start(this.spec, { draft: true, paused: Boolean(this.spec.weights) });
      else if (!shown || shown.draft || !isSameTask(shown.spec, this.spec)) this.player.show(null);
      const isLeftTraining = shown && !shown.draft && isActive(shown);
      if (isLeftTraining && shown.id !== this.player.live?.run.id) this.notice = text.player.goesOn;
    } catch (error) {
      this.notice = explain(error);
    }
  }

  async #train() {
    if (await this.#restart(this.train)) await this.player.keep();
  }

  /** False if the user is first asked about a leak. Their answer then calls `tryAgain`. */
  async #restart(tryAgain: () => void, options: { paused?: boolean } = {}) {
    if (!this.refusal && !(await this.leaks.allow(this.inspection, tryAgain))) return false;
    const before = this.player.ownRun;
    const asked = this.spec;
    if (this.#recordHandEdits()) this.history.push(asked);
    const spec = this.isCurrent ? this.learningRate.afresh(asked) : asked;
    await this.player.start(spec, { ...options, draft: !this.inspection.large });
    if (this.spec === asked) this.edit(spec);
    if (before && !isLeftover(before) && !hasEnded(before)) await api.stop(before.id);
    return true;
  }

  /** In order, and after any edit that a click on the button has just committed. */
  #command(act: () => Promise<unknown>) {
    this.#commands = this.#commands.then(async () => {
      await this.#edits;
      await act().catch((error) => (this.notice = explain(error)));
    });
  }
}
