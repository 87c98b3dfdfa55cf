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

export function remember(spec: Spec, hidden: Control[], runs: Rejoin) {
  history.replaceState(runs, "", fragmentFor(spec, hidden));
}

export function fragmentFor(spec: Spec, hidden: Control[]) {
  const bytes = new TextEncoder().encode(JSON.stringify(spec));
  const packed = btoa(Array.from(bytes, (each) => String.fromCharCode(each)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
  return `#spec=${packed.replaceAll("=", "")}${hidden.length ? `&hide=${hidden}` : ""}`;
}
