/** A run waits while it is looked at, so whatever looks at it rests in between. */

import { isActive, type LiveRun } from "./live-run.svelte";

/** Resting this many times as long keeps the run's waiting to a twentieth. */
const REST_PER_SECOND_LOOKED = 19;
const LEAST_REST_MS_ON_EVERY_CORE = 1500;
/** A paced run has time to spare between its epochs anyway. */
const SPARE_MS_OF_A_PACED_RUN = 60;

export function restAfter(seconds: number, live: LiveRun, isCutShort: () => boolean, least = 0) {
  const spare = live.msBetweenUpdates ? 0 : SPARE_MS_OF_A_PACED_RUN;
  const ms = Math.max(
    1000 * seconds * REST_PER_SECOND_LOOKED - spare,
    live.run.uses_every_core ? LEAST_REST_MS_ON_EVERY_CORE : 0,
    least,
  );
  const until = performance.now() + ms;
  return new Promise<void>(function check(wake) {
    if (!isActive(live.run) || isCutShort() || performance.now() >= until) wake();
    else setTimeout(check, Math.min(ms, 100), wake);
  });
}

/** Never comes in a hidden tab, which needs no pictures. */
export const nextFrame = () => new Promise(requestAnimationFrame);
