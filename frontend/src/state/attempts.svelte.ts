/** How a view deals with a request that fails. `ui/Failure.svelte` shows either class. */

import { explain, Refused } from "../api/client";

const RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;

/** The server could not be reached, or was busy, so the same request may succeed later. */
export const mayPass = (error: unknown) => !(error instanceof Refused) || error.mayPass;

/** Catches a refusal that is an answer too, such as what is wrong with a text, as its words. */
export function asAnswer(error: unknown) {
  if (mayPass(error)) throw error;
  return explain(error);
}

/** A view's requests. It knows why the last one failed, and tries again while that can help. */
export class Attempts {
  problem = $state<string | null>(null);
  #timer?: number;
  #busyAnswers = 0;
  #isClosed = false;

  constructor(readonly again: () => unknown) {}

  /** The answer, or undefined if there is none. */
  async make<T>(request: Promise<T>): Promise<T | undefined> {
    clearTimeout(this.#timer);
    try {
      const answer = await request;
      this.clear();
      return answer;
    } catch (error) {
      clearTimeout(this.#timer);
      this.problem = explain(error);
      // A server that says it is busy is asked less and less often.
      const factor = error instanceof Refused ? 2 ** this.#busyAnswers++ : 1;
      if (mayPass(error) && !this.#isClosed)
        this.#timer = setTimeout(this.again, Math.min(factor * RETRY_MS, LONGEST_RETRY_MS));
    }
  }

  /** For a view that no longer needs what it asked for. */
  clear() {
    clearTimeout(this.#timer);
    [this.problem, this.#busyAnswers] = [null, 0];
  }

  /** For a view that goes away. */
  close = () => {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  };
}

/** What a user has done on the server, such as a deletion. It is never repeated unasked. */
export class Action {
  problem = $state<string | null>(null);
  /** Null where trying again cannot help. */
  again = $state.raw<(() => unknown) | null>(null);

  async run(act: () => Promise<unknown>) {
    this.clear();
    try {
      await act();
    } catch (error) {
      this.problem = explain(error);
      if (mayPass(error)) this.again = () => this.run(act);
    }
  }

  clear() {
    this.problem = this.again = null;
  }
}
