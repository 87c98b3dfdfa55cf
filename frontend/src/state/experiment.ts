import type { Control, Inspection, Spec } from "../api/types";
import type { Player } from "./player.svelte";

/** What the playground's own parts, such as the doctor, may see of it and do to it. */
export interface Experiment {
  readonly spec: Spec;
  readonly inspection: Inspection;
  readonly player: Player;
  readonly isCurrent: boolean;
  hidden: Control[];
  notice: string | null;
  shows(control: Control): boolean;
  edit(changes: Partial<Spec>): void;
  choose(changes: Partial<Spec>): void;
  editAndTrain(changes: Partial<Spec>): void;
}
