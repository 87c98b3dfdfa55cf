/** Short names for the types that `schema.d.ts` takes from the server's models. */

import type { components, operations } from "./schema";

type Schemas = components["schemas"];

export type Spec = Schemas["Spec-Output"];
export type Data = Spec["data"];
export type DrawnData = Schemas["DrawnData-Output"];
export type UploadData = Schemas["UploadData-Output"];
export type DataName = Exclude<Data, UploadData>["name"];
export type Feature = Schemas["PlaneData-Output"]["features"][number];
export type Training = Spec["train"];
export type Init = Spec["init"];
export type Layer = Spec["layers"][number];
export type LayerType = Layer["type"];
export type Residual = Schemas["Residual-Output"];
type KeysOf<Each> = Each extends unknown ? keyof Each : never;
/** The keys of the layer types that keep the width, such as a dropout's `p`. */
export type LayerSetting = Exclude<
  KeysOf<Exclude<Layer, { type: "linear" | "periodic" | "residual" }>>,
  "type" | "enabled"
>;
export type Catalog = Schemas["Catalog"];

export type Inspection = Schemas["Inspection"];
export type LayerShape = Schemas["LayerShape"];
export type SpecWarning = Schemas["SpecWarning"];
export type Problem = Inspection["problem"];
export type Task = Inspection["task"];
export type Refusal = Schemas["Refusal"];
export type DatasetInfo = Schemas["DatasetInfo"];
export type UploadInfo = Schemas["UploadInfo"];
export type Table = Schemas["Table"];
export type Column = Schemas["Column"];
export type Reading = Table["reading"];
export type Points = Schemas["Points"];
export type Preset = Schemas["Preset"];
export type PresetName = Schemas["PresetName"];

export type Sweep = Schemas["Sweep"];
export type Group = Schemas["Group"];
export type Band = Schemas["Band"];
export type Axis = Schemas["Axis"];
export type Cell = Schemas["Cell"];
export type Thumbnail = Schemas["Thumbnail"];
export type Plan = Schemas["Plan-Input"];
export type SweepPresetName = Schemas["SweepPreset"]["name"];

export type Run = Schemas["Run"];
export type StepSize = NonNullable<operations["step_run"]["parameters"]["query"]>["by"];
export type Damaged = Schemas["Damaged"];
export type Point = Schemas["Point"];
export type BatchScores = Schemas["BatchScores"];
export type Progress = Schemas["Progress"];
export type StreamMessage = Schemas["StreamMessage"];
export type Surface = Schemas["Surface"];
export type ColumnEffect = Schemas["ColumnEffect"];
export type Examples = Schemas["Examples"];
export type Confusion = Schemas["Confusion"];
export type Scatter = Schemas["Scatter"];
export type Importance = Schemas["Importance"];
export type Prediction = Schemas["Prediction"];
export type Report = Schemas["Report"];
export type Estimate = Schemas["Estimate"];
export type TwoClasses = Schemas["TwoClasses"];
export type Curves = Schemas["Curves"];
export type Scene = Schemas["Scene"];
export type Result = NonNullable<Scene["result"]>;
export type Question = NonNullable<operations["view_run"]["parameters"]["query"]>;
export type LayerScene = Schemas["LayerScene"];
export type Tiles = Schemas["Tiles"];
export type Change = Schemas["Change"];
export type Silenced = Schemas["Silenced"];
export type Weights = NonNullable<Spec["weights"]>;
export type Backprop = Schemas["Backprop"];
export type LayerPass = Schemas["LayerPass"];
export type Term = Schemas["Term"];
export type OneStep = Schemas["OneStep"];
export type Saliency = Schemas["Saliency"];
export type Gallery = Schemas["Gallery"];
export type Trace = Schemas["Trace"];
export type Spaces = Schemas["Spaces"];
export type LayerSpace = Schemas["LayerSpace"];
export type Landscape = Schemas["Landscape"];
export type Race = Schemas["Race"];
export type Checkup = Schemas["Checkup"];
export type LayerHealth = Schemas["LayerHealth"];
export type Histogram = Schemas["Histogram"];

export type Symptom = Schemas["Symptom"];
export type Lesson = Schemas["Lesson"];
export type LessonName = Schemas["LessonName"];
export type LessonView = Schemas["LessonView"];
export type StepName = Schemas["StepName"];
export type StepResult = Schemas["StepResult"];
export type Fact = Schemas["Condition"]["fact"];
export type Imported = Schemas["Imported"];
export type Control = Imported["hide"][number];
export type Code = Schemas["Code"];
export type ExportFormat = operations["export_run"]["parameters"]["path"]["format"];
