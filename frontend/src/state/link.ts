/**
 * The address holds the experiment, for anyone. The tab's history entry holds its runs, so that a
 * reload rejoins them while a shared link starts its own.
 */

import type { Control, Spec } from "../api/types";

export interface Rejoin {
  run?: string;
  ghost?: string;
}

const inLink = (key: string) => new URLSearchParams(location.hash.slice(1)).get(key);

export const hiddenInLink = () => (inLink("hide")?.split(",").filter(Boolean) ?? []) as Control[];

/** Base64url, since chat programs cut links at braces and quotes. Plain JSON is read too. */
export function specInLink(): string | null {
  const written = inLink("spec");
  try {
    const binary = atob(written!.replaceAll("-", "+").replaceAll("_", "/"));
    return (
      written && new TextDecoder().decode(Uint8Array.from(binary, (each) => each.charCodeAt(0)))
    );
  } catch {
    return written;
  }
}

export const runsInTab = (): Rejoin => history.state ?? {};

// Safari throws after 100 changes of the address in 30 seconds, and Chrome ignores those past
// 200 in 10. So after a burst they are spaced out, and the last one is always made.
const WINDOW_MS = 30_000;
const BURST = 35;
const SPACING_MS = 500;

let recentChanges = 0;
let newest: [runs: Rejoin, fragment: string];
let waiting: number | undefined;

export function remember(spec: Spec, hidden: Control[], runs: Rejoin) {
  newest = [runs, fragmentFor(spec, hidden)];
  if (recentChanges < BURST && waiting === undefined) changeAddress();
  else waiting ??= setTimeout(changeAddress, SPACING_MS);
}

function changeAddress() {
  waiting = undefined;
  try {
    history.replaceState(newest[0], "", newest[1]);
    recentChanges++;
    setTimeout(() => recentChanges--, WINDOW_MS);
  } catch {
    waiting = setTimeout(changeAddress, SPACING_MS);
  }
}

/** The address itself may be a moment behind. */
export const linkTo = (spec: Spec, hidden: Control[]) =>
  `${location.origin}/${fragmentFor(spec, hidden)}`;

function fragmentFor(spec: Spec, hidden: Control[]) {
  const bytes = new TextEncoder().encode(JSON.stringify(spec));
  const packed = btoa(Array.from(bytes, (each) => String.fromCharCode(each)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
  return `#spec=${packed.replaceAll("=", "")}${hidden.length ? `&hide=${hidden}` : ""}`;
}
