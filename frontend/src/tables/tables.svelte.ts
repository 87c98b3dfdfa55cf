import { api, explain } from "../api/client";
import { files } from "../api/files";
import type { Data, DataName, Reading, Table, UploadData } from "../api/types";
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
  problem = $state<string | null>(null);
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
    this.given = id ? saidOf(id).reading : {};
    await this.#attempt(async () => void (id && (this.table = await api.table(id))));
  }

  async upload(file: File, reading: Partial<Reading> = {}) {
    this.isOpen = true;
    if (this.progress !== null) return;
    [this.table, this.refused, this.given, this.progress] = [null, file, reading, 0];
    await this.#attempt(async () => {
      const onprogress = (fraction: number) => (this.progress = fraction);
      this.#adopt(await files.upload(file, { reading, onprogress }), { reading });
      this.refused = null;
    });
  }

  async reread(changes: Partial<Reading>) {
    const given = withChanges(this.given, changes);
    if (this.refused) return this.upload(this.refused, given);
    const before = this.table!;
    this.progress = 1;
    await this.#attempt(async () => {
      const table = await api.reread(before.id, { sheet: before.reading.sheet, ...given });
      this.#adopt(table, { reading: given, ...carried(saidOf(before.id), before, table) });
      this.given = given;
      if (this.#untried.delete(before.id)) await this.#delete(before.id);
    });
  }

  delete = (id: string) => this.#attempt(() => this.#delete(id));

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

  async #attempt(act: () => Promise<unknown>) {
    this.problem = null;
    try {
      await act();
      await this.refresh();
    } catch (error) {
      this.problem = explain(error);
    }
    this.progress = null;
  }
}
