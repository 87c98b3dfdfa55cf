import type { Refusal, Spec } from "../api/types";
import { text, translate } from "../text";
import type { Described } from "../text/described";
import { keyOfPath } from "./layers";
import { typeAt } from "./names";

/** A refusal with each field named as the page names it, where the page has a control for it. */
export function refusalText({ detail_coded, complaints, spec }: Refusal & { spec: Spec }) {
  const lines = complaints.map(
    ({ path, message_coded }) => `${nameOf(path, spec)}: ${translate(message_coded)}`,
  );
  return lines.join("\n") || translate(detail_coded);
}

function nameOf(path: (string | number)[], spec: Spec) {
  const key = String(path.findLast((step) => typeof step === "string"));
  const controls = {
    ...text.training,
    ...text.init,
    ...text.data,
    ...text.network,
    ...text.network.settings,
  };
  const control = (controls[key as keyof typeof controls] as Described | undefined)?.label;
  if (path[0] !== "layers" || path.length === 1) return control ?? path.join(".");
  const layer = text.network.layers[typeAt(spec.layers, keyOfPath(path))].label;
  return [layer, control].filter(Boolean).join(", ");
}
