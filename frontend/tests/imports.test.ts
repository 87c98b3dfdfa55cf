import { preProcessFile } from "typescript";
import { expect, test } from "vitest";

type Sources = Record<string, string>;

/** Tools for this compile a component first, which drops its imports of types. */
function importsOf(path: string, sources: Sources) {
  const scripts = path.endsWith(".svelte")
    ? (sources[path].match(/(?<=<script[^>]*>).*?(?=<\/script>)/gs) ?? [])
    : [sources[path]];
  return scripts
    .flatMap((script) => preProcessFile(script).importedFiles)
    .filter(({ fileName }) => fileName.startsWith(".") && !/\.(css|svg)$/.test(fileName))
    .map(({ fileName }) => {
      const stem = new URL(fileName, `file://${path}`).pathname.replace(/\/$/, "");
      const found = ["", ".ts", ".d.ts", "/index.ts"].find((end) => stem + end in sources);
      if (found === undefined) throw new Error(`${path} imports ${fileName}, which is not there.`);
      return stem + found;
    });
}

function circlesIn(sources: Sources) {
  const seen = new Set<string>();
  function from(path: string, way: string[]): string[] {
    if (way.includes(path)) return [[...way.slice(way.indexOf(path)), path].join(" → ")];
    if (seen.has(path)) return [];
    seen.add(path);
    // A component that nests itself, such as a list of layers, has to import itself.
    return importsOf(path, sources)
      .filter((next) => next !== path)
      .flatMap((next) => from(next, [...way, path]));
  }
  return Object.keys(sources).flatMap((path) => from(path, []));
}

test("a circle is found, also through a component's import of a type", () => {
  const sources = {
    "/A.svelte": `<script lang="ts">import type { B } from "./b";</script>`,
    "/b/index.ts": `export { c } from "../c.svelte";`,
    "/c.svelte.ts": `import A from "./A.svelte";`,
  };
  expect(circlesIn(sources)).toEqual(["/A.svelte → /b/index.ts → /c.svelte.ts → /A.svelte"]);
});

test("no file of the page imports itself through others", () => {
  const sources = import.meta.glob<string>("/src/**/*.{ts,svelte}", {
    query: "?raw",
    import: "default",
    eager: true,
  });
  expect(importsOf("/src/main.ts", sources)).toContain("/src/App.svelte");
  expect(circlesIn(sources)).toEqual([]);
});
