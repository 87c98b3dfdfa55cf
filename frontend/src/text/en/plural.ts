import { count } from "../format";

export const some = (number: number, noun: string) =>
  `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
