import type { Column } from "../../api/types";
import { say } from "../described";
import { count } from "../format";
import { some } from "./plural";

export const tables = {
  open: say("Your own table", "Train on a spreadsheet of your own"),
  drop: say(
    "Drop a file here, or choose one",
    "CSV, TSV, Excel or Parquet, as it is. It stays on this server",
  ),
  sending: "Sending the file…",
  readingNow: "Reading the columns…",
  deleted: "A deleted table",
  delete: say("Delete table", "Delete its rows. Models that were trained on it still predict"),
  others: say("Tables", "Upload another file, or open or delete an earlier one"),
  notes: "Notes on the file",
  rows: (rows: number) => some(rows, "row"),
  size: (rows: number, columns: number) => `${some(columns, "column")}, ${some(rows, "row")}`,
  range: (low: string, high: string) => `${low} to ${high}`,
  levels: (distinct: number, commonest: unknown[]) =>
    `${count(distinct)} different: ${commonest.join(", ")}`,
  columns: { use: "Use", kind: "Kind", missing: "Missing", values: "Values" },
  use: (name: string) => say(`Use ${name}`, "Whether the network sees this column"),
  kind: (name: string) => say(`Kind of ${name}`, "Free text and identifiers are left out"),
  kinds: {
    number: "Number",
    category: "Category",
    date: "Date",
    text: "Free text",
    id: "Identifier",
  } satisfies Record<Column["kind"], string>,
  target: say("Target", "The column to predict"),
  predictThis: "Predict this column",
  leak: "leak?",
  leaks: {
    title: "Is this a leak?",
    found: (columns: string[], target: string) =>
      `“${target}” can be worked out from ${columns.map((name) => `“${name}”`).join(", ")}.`,
    why: "Will you know this before you know the target? If not, it is a leak: the score will look excellent, and the model will be of no use.",
    keep: say("Known beforehand: keep", "It is a true law. You are not asked again"),
    leaveOut: say("Leave out and train", "Train on the other columns"),
    leaveOutOnly: (name: string) =>
      say(`Leave out only ${name}`, "The others are known beforehand"),
  },
  instead: {
    classification: "Predict classes instead",
    regression: "Predict a number instead",
    atRandom: "Hold out at random instead",
    byGroup: (name: string) => `Keep the rows of each “${name}” together`,
  },
  split: say("Rows held out", "Which rows validate and test"),
  atRandom: "At random",
  byTime: (name: string) => `Latest by ${name}`,
  byGroup: (name: string) => `By ${name}`,
  timeOffer: "To predict the future, hold out the latest rows.",
  train: say(
    "Train a suggested network",
    "An ordinary network that you can edit, sized for this table",
  ),
  keep: say("Keep my network", "Train the network that you have on these columns"),
  suggest: say(
    "Suggest a network",
    "Replace the network and settings with ones sized for this table",
  ),
  reading: {
    automatic: "Automatic",
    sheet: say("Sheet", "The sheet of the workbook to read"),
    separator: say("Separator", "What stands between the cells"),
    encoding: say("Encoding", "Try another if the letters look wrong"),
    skip_rows: say("Rows above the table", "Titles and remarks to skip"),
    header: say("First row", "Whether the table starts with the names of its columns"),
    decimal: say("Decimal mark", "Settles numbers such as 1,234"),
    date_order: say("Date order", "Settles dates such as 01/02/2024"),
    century: say("Two-digit years", "Settles dates such as 01/02/64"),
    na: say("NA among words", "Whether NA is a blank, or a code such as North America's"),
    centuries: { "1900": "1900 to 1999", "2000": "2000 to 2099" },
    nas: { missing: "A blank", value: "A value" },
    separators: { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Space" },
    headers: { yes: "Names", no: "Data" },
    decimals: { ".": "Point: 1,234.5", ",": "Comma: 1.234,5" },
    orders: { dmy: "Day first", mdy: "Month first", ymd: "Year first" },
  },
};

export const predict = {
  open: say("Predict", "Use this model on rows of your own"),
  drop: say(
    "Predict a whole file",
    "Columns match by name. It comes back as CSV with the predictions added",
  ),
  fileName: (stem: string, suffix: string) => `${stem}-predicted.${suffix}`,
  threshold: (label: string, chance: string) =>
    `“${label}” is predicted from a probability of ${chance}. The test score has a slider for this threshold.`,
  interval: (low: string, high: string) => `9 times in 10, between ${low} and ${high}`,
  reasons: {
    title: "What pushed it up and down",
    titleFor: (label: string) => `What pushed “${label}” up and down`,
    baseline: "A typical row",
    others: (columns: number) => some(columns, "other column"),
    total: "This row",
  },
  explainFile: say("Add the reasons to the file", "Each column's share in each prediction"),
  understood: { blank: "blank", unread: "not understood", unseen: "not seen before" },
  saved: (rows: number) => `Predicted ${some(rows, "row")}, and saved the file.`,
};
