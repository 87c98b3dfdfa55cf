/**
 * The address holds the experiment, for anyone. The tab's history entry holds its runs, so that a
 * reload rejoins them while a shared link starts its own.
 */

import type { Spec } from "../api/types";

export interface Rejoin {
  run?: string;
  ghost?: string;
}

/** Base64url, since chat programs cut links at braces and quotes. Plain JSON is read too. */
export function specInLink(): string | null {
  const written = new URLSearchParams(location.hash.slice(1)).get("spec");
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

export function remember(spec: Spec, runs: Rejoin) {
  const bytes = new TextEncoder().encode(JSON.stringify(spec));
  const packed = btoa(Array.from(bytes, (each) => String.fromCharCode(each)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
  history.replaceState(runs, "", `#spec=${packed.replaceAll("=", "")}`);
}
