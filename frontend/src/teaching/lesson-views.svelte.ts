/** Shows the views that lessons ask for, and tells when the learner has reached one. */

import { untrack } from "svelte";
import type { LessonView } from "../api/types";
import { choice } from "../landscape/choice.svelte";
import type { Editor } from "../network/editor.svelte";
import { spaceLayer } from "../space/layer.svelte";
import { panes } from "../state/panes.svelte";
import { same } from "../state/same";

const FIRST_ROW = { split: "val", index: 0 } as const;

function viewOf({ opened, playground }: Editor): Record<keyof LessonView, unknown> {
  const { walkthrough: walk, player } = playground;
  const { silenced, moment, scene } = player.viewer;
  return {
    tab: panes.network,
    stage: walk.answer && same(walk.example, FIRST_ROW) ? walk.at : null,
    column: opened?.column,
    unit: opened?.unit,
    source: opened?.source,
    silenced,
    epoch: moment === null ? null : scene?.epoch,
    layer: spaceLayer.shown,
    axes: choice.shown?.weights,
    compares: choice.shown?.compares,
  };
}

function isShown(view: LessonView, editor: Editor) {
  const shown = viewOf(editor);
  return Object.entries(view).every(
    ([part, value]) => value === null || same(value, shown[part as keyof LessonView]),
  );
}

/** What the view leaves open is put away, since it could give the next answer away. */
function show(view: LessonView, editor: Editor) {
  const { walkthrough: walk, player } = editor.playground;
  const { stage, column, unit, source } = view;
  if (stage === null) walk.close();
  else {
    walk.open(FIRST_ROW);
    walk.goTo(stage);
  }
  editor.opened = column === null ? null : { column, unit: unit!, source: source ?? undefined };
  if (view.silenced) player.viewer.alter({ silenced: view.silenced });
  player.viewer.goTo(view.epoch);
  spaceLayer.wanted = view.layer;
  [choice.weights, choice.compares] = [view.axes, view.compares ?? false];
}

/** Call it while the network's panel is being set up. */
export function followLessons(editor: Editor) {
  const { playground } = editor;
  const { lessonProgress: progress, walkthrough: walk } = playground;
  const wanted = $derived(progress.wantedView);

  $effect(() => {
    if (wanted) panes.network = wanted.tab;
  });

  // The rest waits for the step's run, since a new run clears what was on show.
  const hasRun = $derived(
    playground.isCurrent && same(playground.inspection.spec, playground.spec),
  );
  const hasTrainedAway = $derived(progress.hasTrainedAway);
  $effect(() => {
    if (!wanted || !hasRun) return;
    if (hasTrainedAway) return untrack(playground.reset);
    untrack(() => show(wanted, editor));
    // On a phone the lesson would cover the example's numbers.
    if (panes.isStacked && playground.spec.weights)
      document.querySelector("[data-stage]")?.closest("section")!.scrollIntoView();
    progress.wantedView = null;
  });

  const goal = $derived(progress.lesson && !progress.result?.holds ? progress.step.goal : null);
  const isAtGoal = $derived(goal !== null && isShown(goal, editor));
  $effect(() => {
    progress.isAtGoal = isAtGoal;
    // An example that is playing stops at the numbers that the step speaks of.
    if (isAtGoal) untrack(walk.pause);
  });
}
