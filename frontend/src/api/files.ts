/** Calls that send or fetch a file. `fetch` cannot tell how much it has sent, so these use XHR. */

import { verbatim } from "../text";
import { Refused } from "./client";
import type { components } from "./schema";
import type { ExportFormat, Prediction, Reading, Table } from "./types";

export type Understood = components["schemas"]["Understood"];

interface Sending {
  reading?: Partial<Reading>;
  onprogress?(fraction: number): void;
}

async function send(path: string, file: File, { reading = {}, onprogress }: Sending = {}) {
  const form = new FormData();
  for (const [key, value] of Object.entries(reading)) form.set(key, String(value ?? ""));
  form.set("file", file);
  const request = new XMLHttpRequest();
  request.open("POST", `/api${path}`);
  request.responseType = "blob";
  request.upload.onprogress = ({ loaded, total }) => onprogress?.(loaded / total);
  await new Promise((resolve, reject) => {
    [request.onload, request.onerror] = [resolve, reject];
    request.send(form);
  });
  const body = await unlessRefused(request.response, request);
  return { body, disposition: request.getResponseHeader("Content-Disposition") };
}

async function unlessRefused(body: Blob, { status, statusText }: Response | XMLHttpRequest) {
  if (status < 400) return body;
  const unexplained = { detail: statusText, detail_coded: verbatim(statusText), complaints: [] };
  throw new Refused(await new Response(body).json().catch(() => unexplained), status);
}

const asJson = <T>({ body }: { body: Blob }): Promise<T> => new Response(body).json();

const nameIn = (disposition: string | null) => disposition!.split('"')[1];

export const files = {
  upload: (file: File, options: Sending) => send("/datasets", file, options).then(asJson<Table>),
  read: (run: string, file: File, reading: Partial<Reading>) =>
    send(`/runs/${run}/predict?format=reading`, file, { reading }).then(asJson<Understood>),
  async readRow(run: string, row: Record<string, string>) {
    const body = JSON.stringify({ rows: [row] });
    const response = await fetch(`/api/runs/${run}/predict?format=reading`, {
      method: "POST",
      body,
    });
    return asJson<Understood>({ body: await unlessRefused(await response.blob(), response) });
  },
  predict: (run: string, file: File, reading: Partial<Reading>) =>
    send(`/runs/${run}/predict`, file, { reading }).then(asJson<Prediction>),
  async withPredictions(run: string, file: File, reading: Partial<Reading>, explain: boolean) {
    const path = `/runs/${run}/predict?format=csv&intervals=true&explain=${explain}`;
    const { body, disposition } = await send(path, file, { reading });
    return { body, name: nameIn(disposition) };
  },
  async export(run: string, format: ExportFormat, withRows: boolean) {
    const response = await fetch(
      `/api/runs/${run}/export/${format}${withRows ? "?rows=true" : ""}`,
    );
    const body = await unlessRefused(await response.blob(), response);
    return { body, name: nameIn(response.headers.get("Content-Disposition")) };
  },
};

export function save(content: Blob, name: string) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
