import { translatorInto } from "./catalogue";
import { en } from "./en";
import { language } from "./language";
import type { Messages } from "./messages";
import { zh } from "./zh";

export { verbatim, type Coded } from "./catalogue";
export type { Messages };

export const text: Messages = { en, zh }[language];

/** For what the server says. It takes an answer's `…_coded` field. */
export const translate = translatorInto(language);
