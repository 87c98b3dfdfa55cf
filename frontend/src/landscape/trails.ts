import type { Landscape, Race } from "../api/types";
import { classColour, css } from "../result/colours";
import { theme } from "../state/theme.svelte";
import { text } from "../text";

/** A path across the landscape, with how it is shown. */
export interface Trail extends Pick<Landscape, "path" | "epochs" | "losses" | "held"> {
  name: string;
  colour: string;
  /** The epoch that is marked while the timeline is at its end. */
  end: number;
}

const RIVAL_COLOURS = { sgd: 5, momentum: 2 };

export function trailsOf(terrain: Landscape | Race): Trail[] {
  const ink = theme.read("--ink");
  if (!("rivals" in terrain)) {
    return [{ ...terrain, name: text.landscape.run, colour: ink, end: terrain.epoch }];
  }
  return terrain.rivals.map((rival) => ({
    ...rival,
    name: text.landscape.rivals[rival.name],
    colour: rival.name === "adam" ? ink : css(classColour(RIVAL_COLOURS[rival.name])),
    end: rival.epochs.at(-1)!,
  }));
}

/** The place of the snapshot that the timeline is at. */
export const markOf = ({ epochs, end }: Trail, moment: number | null) =>
  Math.max(
    0,
    epochs.findLastIndex((epoch) => epoch <= (moment ?? end)),
  );
