/** Words the server's messages from its own Fluent catalogues. */

import { FluentBundle, FluentResource } from "@fluent/bundle";
import type { components } from "../api/schema";

export type Coded = components["schemas"]["Coded"];

/** Text that is shown as it is in every language. */
export const verbatim = (text: string): Coded => ({ code: "verbatim", values: {}, text });

// A message brings its English with it.
const FILES = import.meta.glob<string>(
  ["../../../backend/mlplab/messages/*/*.ftl", "!../../../backend/mlplab/messages/en/*"],
  { query: "?raw", import: "default", eager: true },
);

/** What the language's catalogue cannot word, such as an older version's message, stays English. */
export function translatorInto(language: string) {
  // Isolation marks would end up in what users copy, such as a column's name.
  const bundle = new FluentBundle(language, { useIsolating: false });
  for (const [path, source] of Object.entries(FILES)) {
    if (path.split("/").at(-2) === language) bundle.addResource(new FluentResource(source));
  }

  return function translate({ code, values, text }: Coded): string {
    const pattern = bundle.getMessage(code)?.value;
    if (!pattern) return text;
    const worded = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === "object" ? translate(value) : value,
    ]);
    const faults: Error[] = [];
    const words = bundle.formatPattern(pattern, Object.fromEntries(worded), faults);
    return faults.length ? text : words;
  };
}
