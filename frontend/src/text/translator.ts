/** Translates the server's words sentence by sentence, from templates in which {0} is a value. */

/** Full stops within a user's quoted text end no sentence. */
const SENTENCE = /(?:"(?:[^"\\\n]|\\.)*"|[^\n])+?(?:[.?](?= )|$)/g;
/** A refusal starts with the field that it is about, such as `layers[2].units (linear layer): `. */
const PLACE = /^([^\s:]+(?: \(\w+ layer\))?|The body): (.*)$/;

export function translator(table: Record<string, string>) {
  // The template with the most fixed text is the surest match.
  const templates = Object.entries(table)
    .map(([english, translated]) => ({ parts: english.split(/\{\d+\}/), translated }))
    .sort((a, b) => b.parts.join("").length - a.parts.join("").length)
    .map(({ parts, translated }) => ({
      pattern: new RegExp(`^${parts.map(escaped).join("(.*?)")}$`),
      translated,
    }));

  function sentence(english: string): string | undefined {
    for (const { pattern, translated } of templates) {
      const values = pattern.exec(english)?.slice(1);
      if (values) return translated.replace(/\{(\d+)\}/g, (_, index) => value(values[index]));
    }
  }

  const value = (english: string) =>
    english.startsWith('"') ? english : (sentence(english) ?? english);

  function placed(english: string) {
    const [, place, rest] = PLACE.exec(english) ?? [];
    const after = rest && sentence(rest);
    return after
      ? `${value(place).replace(" layer)", " 层)")}：${after}`
      : (sentence(english) ?? `${english} `);
  }

  return (english: string) =>
    english
      .split("\n")
      .map((line) =>
        (line.match(SENTENCE) ?? [])
          .map((each) => placed(each.trim()))
          .join("")
          .trim(),
      )
      .join("\n");
}

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
