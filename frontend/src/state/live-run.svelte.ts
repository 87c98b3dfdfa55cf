import type { BatchScores, Point, Progress, Run, StreamMessage } from "../api/types";
import { addPoints, lastEpoch, withBatchScores } from "./curve";

const NO_SUCH_RUN = 4404;
const RECONNECT_MS = 500;

export const hasEnded = (run: Run) =>
  ["finished", "stopped", "diverged", "failed"].includes(run.status);

/** Started by an edit, so the next edit stops it. */
export const isLeftover = (run: Run) => run.draft && !run.kept && !run.name;

export const isActive = (run: Run) => run.status === "queued" || run.status === "running";

/** A run followed over its socket. After a break it asks for just the epochs that it lacks. */
export class LiveRun {
  run: Run;
  /** A long run skips epochs, but never its newest. It grows in place; `epoch` signals a change. */
  readonly points: Point[] = [];
  /** Seen within long epochs, while this page was watching. `progress` signals a change. */
  batchScores: BatchScores[] = [];
  epoch = $state(0);
  progress = $state.raw<Progress | null>(null);
  isCutOff = $state(false);
  #socket?: WebSocket;
  #retry?: number;
  #newestProgress: Progress | null = null;
  #pendingUpdate?: number;

  constructor(
    run: Run,
    private readonly listener: { onChange(): void; isFullSpeed(): boolean; onDeleted(): void },
  ) {
    this.run = $state.raw(run);
    this.#connect();
  }

  /** Whether there are weights to look at, or will be as soon as a worker is free. */
  get hasModel() {
    if (hasEnded(this.run)) return this.run.weights_epoch !== null;
    return this.progress?.stage !== "redoing" && !this.isWaiting;
  }

  /** Another run of the same spec is training, and this one will get a copy of its result. */
  get isWaiting() {
    return this.progress?.stage === "waiting";
  }

  /** The page and the run often share a machine, so a run in a hurry is painted less often. */
  get msBetweenUpdates() {
    if (this.run.uses_every_core) return 1000;
    return this.listener.isFullSpeed() ? 80 : 0;
  }

  close() {
    clearTimeout(this.#retry);
    clearTimeout(this.#pendingUpdate);
    const socket = this.#socket!;
    socket.onmessage = socket.onclose = null;
    // Closing a socket that is still opening makes browsers log a warning.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }

  /** After `close`. */
  reopen() {
    this.#pendingUpdate = undefined;
    this.#connect();
  }

  #connect() {
    const origin = location.origin.replace("http", "ws");
    const query = `after=${lastEpoch(this.points)}&thin=true`;
    const socket = new WebSocket(`${origin}/api/runs/${this.run.id}/stream?${query}`);
    let isComplete = false;
    socket.onmessage = (event) => {
      const message: StreamMessage = JSON.parse(event.data);
      isComplete = message.type === "status" && hasEnded(message.run);
      this.#receive(message);
    };
    socket.onclose = (event) => {
      if (event.code === NO_SUCH_RUN) return this.listener.onDeleted();
      if (isComplete) return;
      this.isCutOff = true;
      this.#retry = setTimeout(() => this.#connect(), RECONNECT_MS);
    };
    this.#socket = socket;
  }

  #receive(message: StreamMessage) {
    this.isCutOff = false;
    if (message.type === "progress") {
      if (message.glimpse) this.batchScores = withBatchScores(this.batchScores, message.glimpse);
      this.#newestProgress = message;
    } else if (message.type === "metrics") {
      addPoints(this.points, message.points);
    } else {
      this.run = message.run;
      const stage = this.#newestProgress?.stage;
      const holds = stage === "training" || (stage === "waiting" && this.run.status === "queued");
      if (!holds) this.#newestProgress = null;
    }
    if (message.type === "status" || (!this.epoch && this.points.length) || !this.msBetweenUpdates)
      this.#update();
    else this.#pendingUpdate ??= setTimeout(() => this.#update(), this.msBetweenUpdates);
  }

  #update() {
    clearTimeout(this.#pendingUpdate);
    this.#pendingUpdate = undefined;
    this.epoch = lastEpoch(this.points);
    this.progress = this.#newestProgress;
    this.listener.onChange();
  }
}
