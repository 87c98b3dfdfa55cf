import { api } from "../api/client";
import type { DatasetInfo, DrawnData, Inspection } from "../api/types";
import type { Experiment } from "./experiment";
import { same } from "./same";

/** The points that the user has painted. The tab keeps them while other data is chosen. */
export class Painting {
  constructor(private readonly playground: Experiment & { datasets: DatasetInfo[] }) {}

  get #starter() {
    return this.playground.datasets.find(({ name }) => name === "drawn")!.spec.data as DrawnData;
  }

  get latest(): DrawnData {
    return JSON.parse(sessionStorage.painting ?? "null") ?? this.#starter;
  }

  /** Painting on an old run's points brings the present rules. */
  set(points: DrawnData["points"]) {
    const data = this.playground.spec.data as DrawnData;
    this.playground.edit({ data: { ...data, points, version: this.#starter.version } });
  }

  remember() {
    const { data } = this.playground.spec;
    if ("points" in data) sessionStorage.painting = JSON.stringify(data);
    delete sessionStorage.paintingStandIn;
  }

  /** For a painting that cannot be trained on yet: an inspection that keeps the plane on show. */
  async standIn(): Promise<Inspection> {
    const { spec, inspection } = this.playground;
    const standIn =
      "points" in inspection.spec.data
        ? inspection
        : await api
            .inspect(JSON.stringify({ ...spec, data: this.#starter }))
            .catch(() => inspection);
    if (spec === this.playground.spec)
      sessionStorage.paintingStandIn = JSON.stringify(standIn.spec);
    return standIn;
  }

  /** When the page opens. The address cannot hold an unfinished painting, but only its stand-in. */
  resume() {
    const standIn = JSON.parse(sessionStorage.paintingStandIn ?? "null");
    if (same(standIn, this.playground.spec)) this.playground.edit({ data: this.latest });
    else this.remember();
  }
}
