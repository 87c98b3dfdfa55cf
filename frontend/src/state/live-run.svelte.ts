import type { Point, Progress, Run, StreamMessage } from "../api/types";

const NO_SUCH_RUN = 4404;
const RECONNECT_MS = 500;

export const hasEnded = (run: Run) =>
  ["finished", "stopped", "diverged", "failed"].includes(run.status);

export const isActive = (run: Run) => run.status === "queued" || run.status === "running";

/** A run followed over its socket. After a break it asks for just the epochs that it lacks. */
export class LiveRun {
  run: Run;
  /** Grows in place, to spare copies of a long curve; `epoch` is what signals a change. */
  readonly points: Point[] = [];
  epoch = $state(0);
  progress = $state.raw<Progress | null>(null);
  isCutOff = $state(false);
  #socket?: WebSocket;
  #retry?: number;

  constructor(
    run: Run,
    private readonly listener: { onChange(): void; onProgress(): void; onDeleted(): void },
  ) {
    this.run = $state.raw(run);
    this.#connect();
  }

  get latest(): Point | undefined {
    return this.points[this.epoch - 1];
  }

  close() {
    clearTimeout(this.#retry);
    const socket = this.#socket!;
    socket.onmessage = socket.onclose = null;
    // Closing a socket that is still opening makes browsers log a warning.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }

  #connect() {
    const origin = location.origin.replace("http", "ws");
    const socket = new WebSocket(`${origin}/api/runs/${this.run.id}/stream?after=${this.epoch}`);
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
      this.progress = message;
      return this.listener.onProgress();
    }
    if (message.type === "metrics") {
      this.points.push(...message.points);
      this.epoch = this.points.length;
    } else {
      this.run = message.run;
      if (this.progress?.stage !== "training") this.progress = null;
    }
    this.listener.onChange();
  }
}
