export interface Question {
  /** The two that span the plane. Null is the best plane. */
  weights: string[] | null;
  compares: boolean;
}

/** What Landscape is asked to draw, by the user or by a lesson. */
class Choice implements Question {
  weights = $state.raw<string[] | null>(null);
  compares = $state(false);
  /** What it has drawn of the run on show. */
  shown = $state.raw<Question | null>(null);

  clear() {
    [this.weights, this.compares, this.shown] = [null, false, null];
  }
}

export const choice = new Choice();
