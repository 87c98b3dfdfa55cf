import { translatorInto } from "./catalogue";
import { en } from "./en";
import { language } from "./language";
import { zh } from "./zh";

export { verbatim, type Coded } from "./catalogue";

/** Every word on the page. Another language is another table of this type. */
export type Messages = typeof en;

export const text: Messages = { en, zh }[language];

/** For what the server says. It takes an answer's `…_coded` field. */
export const translate = translatorInto(language);
