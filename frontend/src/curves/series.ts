/** From a run's points to the few that a chart needs, however many epochs there are. */

export type Series = [x: number[], y: number[]];

const BUCKETS = 400;

/** An exponential moving average, corrected so that it starts at the first value, not at zero. */
export function smoothed([x, y]: Series, strength: number): Series {
  if (!strength) return [x, y];
  // The memory grows with the run, or a long one would look no smoother.
  const keep = 1 - 1 / (1 + strength * Math.max(10, y.length / 20));
  let [sum, weight] = [0, 0];
  return [x, y.map((value) => (sum = keep * sum + value) / (weight = keep * weight + 1))];
}

/** The part from `from` to `to`. Of each small stretch the lowest and highest stay, so no spike is lost. */
export function thinned([x, y]: Series, from: number, to: number): Series {
  const first = Math.max(
    0,
    x.findLastIndex((epoch) => epoch <= from),
  );
  const last = Math.min(x.length - 1, x.findLastIndex((epoch) => epoch < to) + 1);
  const stretch = Math.ceil((last - first + 1) / BUCKETS);
  const kept = new Set<number>();
  for (let start = first; start <= last; start += stretch) {
    let [low, high] = [start, start];
    for (let at = start; at < start + stretch && at <= last; at++) {
      if (y[at] < y[low]) low = at;
      if (y[at] > y[high]) high = at;
    }
    kept.add(Math.min(low, high)).add(Math.max(low, high));
  }
  return [[...kept].map((at) => x[at]), [...kept].map((at) => y[at])];
}
