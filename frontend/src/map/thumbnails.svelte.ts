import { SvelteMap } from "svelte/reactivity";
import { api } from "../api/client";
import type { Thumbnail } from "../api/types";
import { Attempts } from "../state/attempts.svelte";
import { oneAtATime } from "../state/one-at-a-time";

const RUNS_IN_A_REQUEST = 48;

/** The boundaries of ended runs. Each is fetched once, and only when it is wanted. */
export class Thumbnails {
  readonly byRun = new SvelteMap<string, Thumbnail | null>();
  #wanted: string[] = [];

  #fetch = oneAtATime(async () => {
    const runs = this.#wanted.filter((run) => !this.byRun.has(run)).slice(0, RUNS_IN_A_REQUEST);
    const surfaces = runs.length ? await this.attempts.make(api.thumbnails(runs)) : undefined;
    surfaces?.forEach((surface, at) => this.byRun.set(runs[at], surface));
    if (surfaces) void this.#fetch();
  });
  readonly attempts: Attempts = new Attempts(this.#fetch);

  want(runs: string[]) {
    this.#wanted = runs;
    void this.#fetch();
  }

  close = () => {
    this.#wanted = [];
    this.attempts.close();
  };
}
