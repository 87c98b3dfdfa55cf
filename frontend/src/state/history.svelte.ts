const MOST_STEPS = 200;

/** A value with undo and redo. */
export class History<T> {
  current: T;
  #past = $state.raw<T[]>([]);
  #future = $state.raw<T[]>([]);
  #gesture?: object;

  constructor(first: T) {
    this.current = $state.raw(first);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Changes in a row that share a `gesture`, such as one pull of a slider, undo as one. */
  push(next: T, gesture?: object) {
    if (!gesture || gesture !== this.#gesture) {
      this.#past = [...this.#past.slice(1 - MOST_STEPS), this.current];
    }
    this.#gesture = gesture;
    this.#future = [];
    this.current = next;
  }

  undo() {
    if (!this.canUndo) return;
    this.#future = [this.current, ...this.#future];
    this.current = this.#past.at(-1)!;
    this.#past = this.#past.slice(0, -1);
    this.#gesture = undefined;
  }

  redo() {
    if (!this.canRedo) return;
    this.#past = [...this.#past, this.current];
    [this.current, ...this.#future] = this.#future;
  }
}
