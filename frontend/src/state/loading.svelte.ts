const UNNOTICED_MS = 400;

/** Tells when an answer is slow enough to need a sign. For a quick one, a sign would flicker. */
export class Loading {
  #slowAnswers = $state(0);

  get isSlow() {
    return this.#slowAnswers > 0;
  }

  async during<T>(answer: Promise<T>) {
    let isSlow = false;
    const timer = setTimeout(() => ((isSlow = true), this.#slowAnswers++), UNNOTICED_MS);
    try {
      return await answer;
    } finally {
      clearTimeout(timer);
      if (isSlow) this.#slowAnswers--;
    }
  }
}
