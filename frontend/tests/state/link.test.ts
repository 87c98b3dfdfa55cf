import { afterEach, expect, test, vi } from "vitest";
import type { Spec } from "../../src/api/types";
import { hiddenInLink, linkTo, remember, runsInTab, specInLink } from "../../src/state/link";
import { range } from "../support";

const about = (target: string) => ({ data: { target } }) as Spec;
const visit = (address: string) => history.replaceState(null, "", address);

afterEach(() => {
  if (vi.isFakeTimers()) vi.runAllTimers().useRealTimers();
  vi.restoreAllMocks();
});

test("a link holds the spec as UTF-8 in base64url, without padding", () => {
  expect(linkTo(about("房价?>>>"), ["lr", "noise"])).toBe(
    `${location.origin}/#spec=eyJkYXRhIjp7InRhcmdldCI6IuaIv-S7tz8-Pj4ifX0&hide=lr,noise`,
  );
});

test.each(["price", "房价 ¥", "a+b&c=d#e", "🙂???>>>"])("%s comes back from its link", (target) => {
  visit(linkTo(about(target), ["data", "more"]));
  expect(JSON.parse(specInLink()!)).toEqual(about(target));
  expect(hiddenInLink()).toEqual(["data", "more"]);
});

test("plain JSON is read too", () => {
  visit(`#spec=${encodeURIComponent('{"layers": []}')}`);
  expect(specInLink()).toBe('{"layers": []}');
});

test.each(["/", "#dataset=xor", "#hide="])("%s has no spec and hides nothing", (address) => {
  visit(address);
  expect([specInLink(), hiddenInLink(), runsInTab()]).toEqual([null, [], {}]);
});

test("the runs stay with the tab, out of the address", () => {
  vi.useFakeTimers();
  remember(about("y"), [], { run: "mine", ghost: "before" });
  expect(runsInTab()).toEqual({ run: "mine", ghost: "before" });
  expect(location.href).toBe(linkTo(about("y"), []));
});

test("half a minute of dragging stays under Safari's limit, and ends on the last spec", () => {
  vi.useFakeTimers();
  const changes = vi.spyOn(history, "replaceState");
  for (const frame of range(1, 1500)) {
    remember(about(`${frame}`), [], {});
    vi.advanceTimersByTime(20);
  }
  expect(changes.mock.calls.length).toBeLessThan(100);
  vi.runAllTimers();
  expect(JSON.parse(specInLink()!)).toEqual(about("1500"));
});

test("a change that the browser refuses is made later", () => {
  vi.useFakeTimers();
  vi.spyOn(history, "replaceState").mockImplementationOnce(() => {
    throw new DOMException("Too many changes", "SecurityError");
  });
  remember(about("late"), [], {});
  vi.runAllTimers();
  expect(JSON.parse(specInLink()!)).toEqual(about("late"));
});
