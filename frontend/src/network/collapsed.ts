import type { Inspection, Scene } from "../api/types";
import { featureName } from "../data/features";
import { figure } from "../text/format";

/** The one Linear that a stack without activations is, such as `y = 0.5 x₁ − 2 x₂ + 0.1`. */
export function collapsedFormula(scene: Scene | null, { spec, problem }: Inspection) {
  const names = "features" in spec.data ? spec.data.features.map(featureName) : problem.columns;
  if (scene?.collapsed?.length !== names.length + 1 || problem.layout.length) return null;
  const terms = scene.collapsed.map(
    (weight, at) => `${weight < 0 ? "−" : "+"} ${figure(Math.abs(weight))} ${names[at] ?? ""}`,
  );
  return `y = ${terms.join(" ").replace(/^\+ /, "").trim()}`;
}
