import type { en } from "./en";

/** Every word on the page. Another language is another table of this type. */
export type Messages = typeof en;
