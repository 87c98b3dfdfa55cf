import { api, explain } from "../api/client";
import type { Data, Imported } from "../api/types";
import type { Experiment } from "../state/experiment";

/** The Import dialog's text, and what the server makes of it. */
export class Importer {
  isOpen = $state(false);
  text = $state("");
  keepsData = $state(false);
  outcome = $state.raw<Imported | string | null>(null);

  constructor(private readonly playground: Experiment) {}

  async take(text: string) {
    [this.text, this.isOpen] = [text, true];
    await this.read();
  }

  async read() {
    const { text, keepsData } = this;
    const ownLink = /^\s*https?:\S*#(spec=\S+)\s*$/.exec(text);
    if (ownLink) return void (location.hash = ownLink[1]);
    const data: Data | undefined = keepsData ? this.playground.inspection.spec.data : undefined;
    const outcome = text.trim() ? await api.import(text, data).catch(explain) : null;
    if (text === this.text && keepsData === this.keepsData) this.outcome = outcome;
  }

  open({ spec, hide }: Imported) {
    this.playground.hidden = hide;
    this.playground.choose(spec);
    [this.isOpen, this.text, this.outcome] = [false, "", null];
  }

  /** A spec has no notes to read first. */
  async takeFile(file: File) {
    const text = await file.slice(0, 1_000_000).text();
    const imported = await api.import(text).catch(() => null);
    if (imported && !imported.notes.length) this.open(imported);
    else await this.take(text);
  }
}
