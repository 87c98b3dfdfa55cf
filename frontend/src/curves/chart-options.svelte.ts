/** How the curves are looked at. The charts share it, so they zoom and point together. */
export class ChartOptions {
  isLogarithmic = $state(false);
  /** From 0 to 1. */
  smoothing = $state(0);
  zoom = $state.raw<[from: number, to: number] | null>(null);
  pointedEpoch = $state<number | null>(null);
}
