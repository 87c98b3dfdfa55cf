import { language, locale } from "./language";

export const count = (value: number) => value.toLocaleString("en");

export const percent = (fraction: number) => `${(100 * fraction).toFixed(1)}%`;

/** Three significant digits, in a form that stays short from 1e-9 to 1e9. */
export function figure(value: number) {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 1e-3 || size >= 1e6) return value.toExponential(1).replace("+", "");
  return size >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

export function duration(seconds: number) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A value in the user's own units, as a spreadsheet would show it. */
export const amount = (value: number, digits = 6) =>
  value.toLocaleString("en", { maximumSignificantDigits: digits });

export const when = (moment: string) =>
  new Date(moment).toLocaleString(language === "en" ? undefined : locale, {
    dateStyle: "medium",
    timeStyle: "short",
  });

/** A table's `2024-01-31` or `2024-01-31 12:30:00`, with the month in words. A time alone stays. */
export function moment(written: string) {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)?(.*)$/.exec(written)!;
  if (!day) return time;
  return new Date(day).toLocaleDateString(locale, { dateStyle: "medium", timeZone: "UTC" }) + time;
}
