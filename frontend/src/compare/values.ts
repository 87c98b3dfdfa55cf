/** The colours of a sweep's groups, and the values that are typed for it. */

import { classColour, css } from "../result/colours";

/** Blue first: orange, the colour of class 0, would look like a warning. */
export const groupColour = (index: number) => css(classColour(index < 2 ? 1 - index : index));

/** Puts the spec's word for each name that the page gives a choice, such as "Leaky ReLU". */
function withKeys(typed: string, names: Record<string, string>) {
  const longestFirst = Object.entries(names).sort(([, a], [, b]) => b.length - a.length);
  return longestFirst.reduce((written, [key, name]) => {
    const pattern = name.normalize("NFKC").replace(/[^\p{L}\p{N} ]/gu, "\\$&");
    return written.replace(new RegExp(`(?<![^\\s,;、])${pattern}(?![^\\s,;、])`, "gi"), key);
  }, typed);
}

/** What was typed into a box of values. Anything that is not JSON is a word. */
export const readValues = (typed: string, names: Record<string, string> = {}): unknown[] =>
  (withKeys(typed.normalize("NFKC"), names).match(/[^\s,;、]+/g) ?? []).map((word) => {
    // JSON knows neither .5 nor 05, and would send an infinite number as null.
    if (!Number.isNaN(+word)) return Number.isFinite(+word) ? +word : word;
    try {
      return JSON.parse(word);
    } catch {
      return word;
    }
  });
