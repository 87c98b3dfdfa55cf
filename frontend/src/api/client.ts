/** The REST calls that the page makes. Each gives its answer or throws. */

import createClient from "openapi-fetch";
import { text, translate, verbatim } from "../text";
import type { operations, paths } from "./schema";
import type {
  Data,
  Plan,
  Point,
  Prediction,
  Question,
  Reading,
  Refusal,
  Spec,
  StepName,
  StepSize,
} from "./types";

const http = createClient<paths>();

/** The server answered, and said no. Any other error means that it could not be reached. */
export class Refused extends Error {
  constructor(
    readonly refusal: Refusal,
    private readonly status: number,
  ) {
    super(refusal.detail);
  }

  /** The server was busy or restarting, so the same request may succeed later. */
  get mayPass() {
    return [429, 502, 503, 504].includes(this.status);
  }
}

export const explain = (error: unknown) =>
  (error instanceof Refused && translate(error.refusal.detail_coded)) || text.unreachable;

/** For a refusal that is not the server's own, such as a proxy's. */
const bare = (detail: string): Refusal => ({
  detail,
  detail_coded: verbatim(detail),
  complaints: [],
});

async function answer<T>(call: Promise<{ data?: T; error?: Refusal; response: Response }>) {
  const { data, error, response } = await call;
  if (response.ok) return data as T;
  throw new Refused(error?.detail_coded ? error : bare(response.statusText), response.status);
}

const about = <Query = undefined>(id: string, query?: Query) => ({
  params: { path: { run_id: id }, query },
});

type Body<
  Name extends "view_altered" | "view_altered_spaces" | "trace_drawing" | "backprop" | "saliency",
> = operations[Name]["requestBody"]["content"]["application/json"];

const table = (id: string) => ({ params: { path: { table_id: id } } });

const sweep = (id: string) => ({ params: { path: { sweep_id: id } } });

export const api = {
  serverHealth: () => answer(http.GET("/api/health")),
  caller: () => answer(http.GET("/api/caller")),
  catalog: () => answer(http.GET("/api/catalog")),
  datasets: () => answer(http.GET("/api/datasets")),
  points: (data: Data) => answer(http.POST("/api/datasets/points", { body: { data } })),
  table: (id: string) => answer(http.GET("/api/datasets/{table_id}", table(id))),
  reread: (id: string, body: Partial<Reading>) =>
    answer(http.POST("/api/datasets/{table_id}/reread", { ...table(id), body })),
  deleteTable: (id: string) => answer(http.DELETE("/api/datasets/{table_id}", table(id))),
  suggest: (data: Data) => answer(http.POST("/api/suggest", { body: { data } })),
  presets: () => answer(http.GET("/api/presets")),
  /** Takes text, so that what a user typed is judged by the server's own reader. */
  inspect: (json: string) =>
    answer(http.POST("/api/inspect", { body: {} as Spec, bodySerializer: () => json })),

  import: (text: string, data?: Data) => answer(http.POST("/api/import", { body: { text, data } })),
  code: (body: Spec) => answer(http.POST("/api/code", { body })),
  lessons: () => answer(http.GET("/api/lessons")),
  checkStep: (step: StepName, body: Spec, evidence: { run?: string; sweep?: string }) =>
    answer(http.POST("/api/lessons/check", { body, params: { query: { step, ...evidence } } })),

  startSweep: (body: Plan, client: string) =>
    answer(http.POST("/api/sweeps", { body, params: { query: { client } } })),
  sweeps: () => answer(http.GET("/api/sweeps")),
  sweepPresets: () => answer(http.GET("/api/presets/sweeps")),
  sweep: (id: string) => answer(http.GET("/api/sweeps/{sweep_id}", sweep(id))),
  sweepCurves: (id: string, curve: keyof Omit<Point, "epoch"> = "val_loss") =>
    answer(
      http.GET("/api/sweeps/{sweep_id}/curves", {
        params: { ...sweep(id).params, query: { curve } },
      }),
    ),
  renameSweep: (id: string, name: string) =>
    answer(http.PATCH("/api/sweeps/{sweep_id}", { ...sweep(id), body: { name } })),
  sweepMap: (id: string, after?: string) =>
    answer(
      http.GET("/api/sweeps/{sweep_id}/map", { params: { ...sweep(id).params, query: { after } } }),
    ),
  thumbnails: (run: string[]) =>
    answer(http.GET("/api/thumbnails", { params: { query: { run } } })),
  stopSweep: (id: string) => answer(http.POST("/api/sweeps/{sweep_id}/stop", sweep(id))),
  resumeSweep: (id: string) => answer(http.POST("/api/sweeps/{sweep_id}/resume", sweep(id))),
  deleteSweep: (id: string) => answer(http.DELETE("/api/sweeps/{sweep_id}", sweep(id))),
  differences: (run: string[]) =>
    answer(http.GET("/api/differences", { params: { query: { run } } })),

  start: (spec: Spec, query: operations["start_run"]["parameters"]["query"]) =>
    answer(http.POST("/api/runs", { body: spec, params: { query } })),
  runs: (limit: number, leftover: boolean) =>
    answer(http.GET("/api/runs", { params: { query: { limit, leftover } } })),
  clearLeftovers: (keep: string[]) =>
    answer(http.DELETE("/api/leftovers", { params: { query: { keep } } })),
  run: (id: string) => answer(http.GET("/api/runs/{run_id}", about(id))),
  metrics: (id: string) =>
    answer(http.GET("/api/runs/{run_id}/metrics", about(id, { thin: true }))),
  point: (id: string, epoch: number) =>
    answer(http.GET("/api/runs/{run_id}/metrics", about(id, { after: epoch - 1, limit: 1 }))).then(
      (points) => points.at(0),
    ),
  view: (id: string, question: Question) =>
    answer(http.GET("/api/runs/{run_id}/view", about(id, question))),
  viewAltered: (id: string, body: Body<"view_altered">) =>
    answer(http.POST("/api/runs/{run_id}/view", { ...about(id), body })),
  weights: (id: string, query: operations["list_weights"]["parameters"]["query"]) =>
    answer(http.GET("/api/runs/{run_id}/weights", about(id, query))),
  backprop: (id: string, body: Body<"backprop">) =>
    answer(http.POST("/api/runs/{run_id}/backprop", { ...about(id), body })),
  saliency: (id: string, body: Body<"saliency">) =>
    answer(http.POST("/api/runs/{run_id}/saliency", { ...about(id), body })),
  units: (id: string, query: operations["view_units"]["parameters"]["query"]) =>
    answer(http.GET("/api/runs/{run_id}/units", { params: { path: { run_id: id }, query } })),
  health: (id: string, after: number) =>
    answer(http.GET("/api/runs/{run_id}/health", about(id, { after }))),
  spaces: (id: string, body: Body<"view_altered_spaces">) =>
    answer(http.POST("/api/runs/{run_id}/spaces", { ...about(id), body })),
  landscape: (id: string, query: operations["view_landscape"]["parameters"]["query"]) =>
    answer(http.GET("/api/runs/{run_id}/landscape", about(id, query))),
  optimizerPaths: (id: string, query: operations["view_optimizers"]["parameters"]["query"]) =>
    answer(http.GET("/api/runs/{run_id}/landscape/optimizers", about(id, query))),
  trace: (id: string, body: Body<"trace_drawing">) =>
    answer(http.POST("/api/runs/{run_id}/trace", { ...about(id), body })),
  predict: (id: string, rows: Record<string, string>[], explain = false) =>
    answer(
      http.POST("/api/runs/{run_id}/predict", {
        ...about(id, { explain }),
        body: { rows },
      }),
    ) as Promise<Prediction>,
  diagnosis: (id: string) => answer(http.GET("/api/runs/{run_id}/diagnosis", about(id))),
  report: (id: string) => answer(http.GET("/api/runs/{run_id}/report", about(id))),
  changeRate: (id: string, lr: number) =>
    answer(http.POST("/api/runs/{run_id}/rate", { ...about(id), body: { lr } })),
  pause: (id: string) => answer(http.POST("/api/runs/{run_id}/pause", about(id))),
  step: (id: string, by: StepSize) =>
    answer(http.POST("/api/runs/{run_id}/step", about(id, { by }))),
  stop: (id: string) => answer(http.POST("/api/runs/{run_id}/stop", about(id))),
  resume: (id: string, pace?: number) =>
    answer(http.POST("/api/runs/{run_id}/resume", about(id, { pace }))),
  keep: (id: string) => answer(http.POST("/api/runs/{run_id}/keep", about(id))),
  leave: (id: string, client: string) =>
    answer(http.POST("/api/runs/{run_id}/leave", about(id, { client }))),
  rename: (id: string, name: string) =>
    answer(http.PATCH("/api/runs/{run_id}", { ...about(id), body: { name } })),
  setThreshold: (id: string, threshold: number) =>
    answer(http.PATCH("/api/runs/{run_id}", { ...about(id), body: { threshold } })),
  delete: (id: string) => answer(http.DELETE("/api/runs/{run_id}", about(id))),
};
