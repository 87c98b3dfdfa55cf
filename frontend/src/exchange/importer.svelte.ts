import { api } from "../api/client";
import type { Data, Imported } from "../api/types";
import { asAnswer, Attempts } from "../state/attempts.svelte";
import type { Experiment } from "../state/experiment";
import { oneAtATime } from "../state/one-at-a-time";

/** The Import dialog's text, and what the server makes of it. */
export class Importer {
  isOpen = $state(false);
  text = $state("");
  keepsData = $state(false);
  readonly attempts = new Attempts(() => this.read());
  #read = $state.raw<{ text: string; keepsData: boolean; outcome?: Imported | string }>();

  constructor(private readonly playground: Experiment) {}

  /** Of the text that was last read. A string says what is wrong with it. */
  get outcome() {
    return this.#read?.outcome;
  }

  /** What may be opened: never what an earlier text held. */
  get imported() {
    const isCurrent = this.#read?.text === this.text && this.#read.keepsData === this.keepsData;
    return isCurrent && typeof this.outcome === "object" ? this.outcome : null;
  }

  async take(text: string) {
    [this.text, this.isOpen] = [text, true];
    await this.read();
  }

  read = oneAtATime(async () => {
    const { text, keepsData } = this;
    const ownLink = /^\s*https?:\S*#(spec=\S+)\s*$/.exec(text);
    if (ownLink) return void (location.hash = ownLink[1]);
    const data: Data | undefined = keepsData ? this.playground.inspection.spec.data : undefined;
    const request = text.trim() ? api.import(text, data) : Promise.resolve(undefined);
    this.#read = { text, keepsData, outcome: await this.attempts.make(request.catch(asAnswer)) };
  });

  open({ spec, hide }: Imported) {
    this.playground.hidden = hide;
    this.playground.choose(spec);
    [this.isOpen, this.text, this.#read] = [false, "", undefined];
  }

  /** A spec has no notes to read first. */
  async takeFile(file: File) {
    const text = await file.slice(0, 1_000_000).text();
    const imported = await api.import(text).catch(() => null);
    if (imported && !imported.notes.length) this.open(imported);
    else await this.take(text);
  }
}
