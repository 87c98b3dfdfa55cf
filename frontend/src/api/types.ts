/** Short names for the types that `schema.d.ts` takes from the server's models. */

import type { components } from "./schema";

type Schemas = components["schemas"];

export type Spec = Schemas["Spec-Output"];
export type Data = Spec["data"];
export type DataName = Data["name"];
export type Feature = Schemas["PlaneData-Output"]["features"][number];
export type Training = Spec["train"];
export type Init = Spec["init"];
export type Layer = Spec["layers"][number];
export type LayerType = Layer["type"];
export type Residual = Schemas["Residual-Output"];
export type ActivationName = Schemas["Activation-Output"]["type"];

export type Inspection = Schemas["Inspection"];
export type LayerShape = Schemas["LayerShape"];
export type SpecWarning = Schemas["SpecWarning"];
export type Task = Inspection["task"];
export type Refusal = Schemas["Refusal"];
export type DatasetInfo = Schemas["DatasetInfo"];
export type Points = Schemas["Points"];
export type Preset = Schemas["Preset"];
export type PresetName = Schemas["PresetName"];

export type Run = Schemas["Run"];
export type Point = Schemas["Point"];
export type Progress = Schemas["Progress"];
export type StreamMessage = Schemas["StreamMessage"];
export type Surface = Schemas["Surface"];
export type Fit = Schemas["Fit"];
export type Examples = Schemas["Examples"];
export type View = Surface | Fit | Examples;
