import { api } from "../api/client";
import { files } from "../api/files";
import type { Data, DataName, Reading, Table, UploadData } from "../api/types";
import { Action, asAnswer, Attempts, mayPass } from "../state/attempts.svelte";
import { oneAtATime } from "../state/one-at-a-time";
import { text } from "../text";
import { carried, forget, note, saidOf, type Said } from "./choices";

export const isUpload = (data: Data): data is UploadData => "target" in data;

/** Another sheet has its own title rows and header. */
export const withChanges = (given: Partial<Reading>, changes: Partial<Reading>) =>
  "sheet" in changes ? changes : { ...given, ...changes };

type Datasets = Awaited<ReturnType<typeof api.datasets>>;

/** The uploaded tables, and the dialog in which they are brought in and looked over. */
export class Tables {
  #datasets: Datasets;
  isOpen = $state(false);
  table = $state.raw<Table | null>(null);
  /** The share of the file that has been sent. At 1 the server is reading it. */
  progress = $state<number | null>(null);
  /** The id of a table that is being opened. */
  wanted = $state<string>();
  /** Fetching the list of tables, and the wanted one. */
  readonly attempts = new Attempts(() => this.#load());
  /** Uploading, reading again or deleting. */
  readonly action = new Action();
  /** A file that could not be read, to be tried again with other options. */
  refused = $state.raw<File | null>(null);
  /** What the user has said of the file, as opposed to what was worked out. */
  given = $state.raw<Partial<Reading>>({});
  /** Tables that nothing has been trained on yet, which a new reading may replace. */
  #untried = new Set<string>();

  constructor(datasets: Datasets) {
    this.#datasets = $state.raw(datasets);
  }

  get uploads() {
    return this.#datasets.filter((each) => "file" in each);
  }

  get damaged() {
    return this.#datasets.filter((each) => "error" in each);
  }

  titleOf(name: string) {
    if (name in text.data.sets) return text.data.sets[name as DataName].label;
    return this.uploads.find(({ id }) => id === name)?.file ?? text.tables.deleted;
  }

  /** Tables also come and go over REST and in other tabs. */
  async refresh() {
    this.#datasets = await api.datasets();
  }

  async open(id?: string) {
    this.isOpen = true;
    if (this.progress !== null) return;
    this.table = this.refused = null;
    [this.wanted, this.given] = [id, id ? saidOf(id).reading : {}];
    this.action.clear();
    await this.#load();
  }

  async upload(file: File, reading: Partial<Reading> = {}) {
    this.isOpen = true;
    if (this.progress !== null) return;
    await this.#change(async () => {
      this.table = this.refused = null;
      [this.wanted, this.given, this.progress] = [undefined, reading, 0];
      const onprogress = (fraction: number) => (this.progress = fraction);
      const table = await files.upload(file, { reading, onprogress }).catch((error) => {
        if (!mayPass(error)) this.refused = file;
        throw error;
      });
      this.#adopt(table, { reading });
    });
  }

  async reread(changes: Partial<Reading>) {
    const given = withChanges(this.given, changes);
    if (this.refused) return this.upload(this.refused, given);
    const before = this.table!;
    await this.#change(async () => {
      this.progress = 1;
      const table = await api.reread(before.id, { sheet: before.reading.sheet, ...given });
      this.#adopt(table, { reading: given, ...carried(saidOf(before.id), before, table) });
      this.given = given;
      if (this.#untried.delete(before.id)) await this.#delete(before.id);
    });
  }

  delete = (id: string, ondeleted: () => void) =>
    this.#change(() => this.#delete(id).then(ondeleted));

  /** The user has gone on to train on it. */
  settle(id: string) {
    this.#untried.delete(id);
    this.isOpen = false;
  }

  async #delete(id: string) {
    await api.deleteTable(id);
    forget(id);
  }

  #adopt(table: Table, said: Partial<Said>) {
    note(table.id, said);
    this.table = table;
    this.#untried.add(table.id);
  }

  #change(act: () => Promise<unknown>) {
    return this.action.run(() =>
      act()
        .then(this.#load)
        .finally(() => (this.progress = null)),
    );
  }

  #load = oneAtATime(async () => {
    const id = this.wanted;
    const request = this.refresh().then(() => (id ? api.table(id).catch(asAnswer) : undefined));
    const answer = await this.attempts.make(request);
    if (answer === undefined || id !== this.wanted) return;
    this.wanted = undefined;
    if (typeof answer === "string") this.action.problem = answer;
    else this.table = answer;
  });
}
