import { expect, test } from "vitest";
import { translatorInto, verbatim, type Coded } from "../../src/text/catalogue";

const chinese = translatorInto("zh");
const coded = (code: string, values: Coded["values"] = {}): Coded => ({
  code,
  values,
  text: `English of ${code}`,
});

test("English is the message's own text", () => {
  expect(translatorInto("en")(coded("field-missing"))).toBe("English of field-missing");
});

test("a message is worded from the Chinese catalogue, with its numbers grouped", () => {
  expect(chinese(coded("too-many-items", { count: 12000, most: 64 }))).toBe(
    "有 12,000 项。请至多给出 64 项。",
  );
});

test("nested messages are worded first", () => {
  const rule = coded("must-be-above", { bound: "0" });
  const message = coded("value-not-allowed", { value: "-1", rule });
  expect(chinese(coded("about", { place: "train.lr", message }))).toBe(
    "train.lr：不允许使用 -1。必须大于 0。",
  );
});

test.each(['"{ $key }"', "12000", "שלום. It must be text.", " a\n b "])(
  "a user's text %j stays exactly as it is",
  (key) => {
    expect(chinese(coded("json-key-twice", { key }))).toBe(
      `同一个对象中出现了两次键 ${key}。请只保留一个。`,
    );
  },
);

test.each([
  verbatim("A note that an earlier version stored."),
  coded("a-code-of-another-version"),
  coded("too-many-items", { count: 3, limit: 2 }),
])("$text is shown as it is", (message) => expect(chinese(message)).toBe(message.text));

test("a part that cannot be worded leaves the rest in Chinese", () => {
  const message = coded("lines", { first: verbatim("Old note."), then: coded("field-missing") });
  expect(chinese(message)).toBe("Old note.\n缺失。请补上。");
});
