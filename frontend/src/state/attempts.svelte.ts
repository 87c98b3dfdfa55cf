import { explain, Refused } from "../api/client";

const RETRY_MS = 1000;

/** A view's requests. It knows why the last one failed, and tries again while that can help. */
export class Attempts {
  problem = $state<string | null>(null);
  #timer?: number;
  #isClosed = false;

  constructor(readonly again: () => unknown) {}

  /** The answer, or undefined if there is none. */
  async make<T>(request: Promise<T>): Promise<T | undefined> {
    clearTimeout(this.#timer);
    try {
      const answer = await request;
      this.problem = null;
      return answer;
    } catch (error) {
      this.problem = explain(error);
      const isFinal = error instanceof Refused && !error.mayPass;
      if (!isFinal && !this.#isClosed) this.#timer = setTimeout(this.again, RETRY_MS);
    }
  }

  /** For a view that goes away. */
  close = () => {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  };
}
