import type { Feature } from "../api/types";

const NAMES: Record<Feature, string> = {
  x1: "x₁",
  x2: "x₂",
  "x1^2": "x₁²",
  "x2^2": "x₂²",
  "x1*x2": "x₁x₂",
  "sin(x1)": "sin x₁",
  "sin(x2)": "sin x₂",
};

export const featureName = (feature: Feature) => NAMES[feature];

export const featuresOf = (columns: string[]) =>
  (Object.keys(NAMES) as Feature[]).filter(
    (name) => columns.includes("x2") || !name.includes("x2"),
  );
