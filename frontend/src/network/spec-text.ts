import type { Layer, Spec } from "../api/types";

const oneLine = (value: unknown) =>
  JSON.stringify(value, null, 1)
    .replace(/([[{])\n */g, "$1")
    .replace(/\n *([\]}])/g, "$1")
    .replace(/\n */g, " ");

function list(layers: Layer[], indent: string): string {
  const lines = layers.map((layer) => {
    if (layer.type !== "residual") return oneLine(layer);
    const inner = list(layer.layers, `${indent}  `);
    return `{"type": "residual", "enabled": ${layer.enabled}, "layers": ${inner}}`;
  });
  return lines.length
    ? `[\n${lines.map((line) => `${indent}  ${line}`).join(",\n")}\n${indent}]`
    : "[]";
}

/** JSON with a line for each part and each layer. */
export function specText(spec: Spec) {
  const parts = Object.entries(spec)
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) =>
        `  "${key}": ${key === "layers" ? list(spec.layers, "  ") : oneLine(value)}`,
    );
  return `{\n${parts.join(",\n")}\n}`;
}
