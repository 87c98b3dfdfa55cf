import { en } from "./en";
import { language } from "./language";
import { translator } from "./translator";
import { zh } from "./zh";
import { serverZh } from "./zh/server";

/** Every word on the page. Another language is another table of this type. */
export type Messages = typeof en;

export const text: Messages = { en, zh }[language];

/** For what the server says, which is always in English. */
export const translate = language === "zh" ? translator(serverZh) : (english: string) => english;
