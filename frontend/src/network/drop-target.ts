/** Where a layer that is let go over the picture would land. */

import type { Layer } from "../api/types";
import type { Column } from "./columns";
import { familyOf } from "./layer-types";
import { isChip, shifted, type Place } from "./layers";

export interface Landing {
  place: Place;
  /** It takes the place of the chip that is there. */
  swaps?: boolean;
  /** For the marker: the column, and which side of it or which of its chips. */
  column: string;
  at: "left" | "right" | number;
}

/** The order in which tutorials write them. */
const USUAL_ORDER = ["norm", "activation", "dropout"];
const rank = ({ type }: Layer) => USUAL_ORDER.indexOf(familyOf(type));

/** `across` is the pointer's share of the column's width, and `down` counts its chips from 0. */
export function landingIn(
  column: Column,
  layer: Layer,
  pointer: { across: number; down: number },
  isNew: boolean,
): Landing {
  const { key, kind, chips, before, firstChip } = column;
  const landing = (at: number) => ({ place: shifted(firstChip, at), column: key, at });
  if (!isChip(layer)) {
    const isLeft = kind === "output" || (kind !== "input" && pointer.across < 0.5);
    return isLeft
      ? { place: before, column: key, at: "left" }
      : { ...landing(chips.length), at: "right" };
  }
  if (pointer.down < 0)
    return landing(chips.findLastIndex((chip) => rank(chip.layer) <= rank(layer)) + 1);

  const under = chips[Math.floor(pointer.down)]?.layer;
  if (isNew && under && under.type !== layer.type && rank(under) === rank(layer))
    return { ...landing(Math.floor(pointer.down)), swaps: true };
  return landing(Math.min(chips.length, Math.round(pointer.down)));
}
