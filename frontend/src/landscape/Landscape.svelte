<!-- The loss over a plane of weights, with the run's path or those of three optimizers. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { prefersReducedMotion, Tween } from "svelte/motion";
  import { api } from "../api/client";
  import type { Landscape, Race } from "../api/types";
  import { Follower } from "../state/follower.svelte";
  import { isActive, type LiveRun } from "../state/live-run.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Failure from "../ui/Failure.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import { choice, type Question } from "./choice.svelte";
  import Key from "./Key.svelte";
  import { reliefOf } from "./relief";
  import Terrain from "./Terrain.svelte";
  import { markOf, trailsOf } from "./trails";
  import WeightChoice from "./WeightChoice.svelte";
  import { isAmong } from "./weights";

  const PARAMETERS_WORTH_A_SKETCH = 5000;
  const RACE_MS = 3000;

  const { player } = usePlayground();
  const words = text.landscape;

  const { weights, compares } = $derived(choice);
  /** The last answer about the run on show, which knows its tensors. */
  let latest = $state.raw<{ live: LiveRun; terrain: Landscape | Race }>();

  /** The sides of the grids to ask for in turn. A run that is training gets only the first. */
  function sidesFor({ run }: LiveRun, compares: boolean) {
    const isLarge = run.parameters > PARAMETERS_WORTH_A_SKETCH;
    if (isActive(run) && !compares) return [isLarge ? 9 : 21];
    return isLarge ? [9, 41] : [41];
  }

  const follower = new Follower<Question, Landscape | Race>(player, {
    question: () => ({ weights, compares }),
    isSettled: ({ compares }) => compares,
    async *answers(live, question) {
      if (question.weights && latest?.live !== live) {
        // An edit may have taken the chosen weights away.
        const terrain = await api.landscape(live.run.id, { side: 3 });
        latest = { live, terrain };
        const areThere = question.weights.every((name) => isAmong(name, terrain.tensors));
        if (!areThere) return void (choice.weights &&= terrain.most_moved);
      }
      const [x, y] = question.weights ?? [];
      const ask = question.compares ? api.optimizerPaths : api.landscape;
      for (const side of sidesFor(live, question.compares)) {
        latest = { live, terrain: await ask(live.run.id, { x, y, side }) };
        yield latest.terrain;
      }
    },
  });
  const { shown } = $derived(follower);
  $effect(() => void (choice.shown = shown && shown.live === player.live ? shown.question : null));
  $effect(() => () => choice.clear());
  const terrain = $derived(shown?.answer);
  const rivals = $derived(terrain && "rivals" in terrain ? terrain.rivals : undefined);
  const trails = $derived(terrain ? trailsOf(terrain) : []);

  /** The share of their snapshots that the optimizers have run, when they first appear. */
  const start = new Tween(1);
  const isRace = $derived(rivals !== undefined);
  $effect.pre(() => {
    const duration = isRace && !prefersReducedMotion.current ? RACE_MS : 0;
    untrack(() => (start.set(0, { duration: 0 }), start.set(1, { duration })));
  });
  const marks = $derived.by(() => {
    const ends = trails.map((trail) => markOf(trail, player.viewer.moment));
    return ends.map((end) => Math.min(end, start.current * Math.max(...ends)));
  });

  /** Rounded down, so that only a plane that holds all of a path is said to. */
  function share(held: number | null) {
    const percent = Math.floor(100 * (held ?? 1) + 1e-4);
    return percent ? `${percent}%` : words.nextToNothing;
  }

  function goTo(epoch: number) {
    player.viewer.goTo(epoch < (player.live?.epoch ?? 0) ? epoch : null);
  }
</script>

<div class="landscape">
  {#if player.live?.hasModel}
    <header>
      <Tabs
        names={["path", "weights"]}
        words={words.planes}
        chosen={weights ? "weights" : "path"}
        onchoose={(plane) =>
          (choice.weights =
            plane === "path" ? null : (weights ?? latest?.terrain.most_moved ?? null))}
      />
      {#if weights && latest}
        <div class="weights">
          {#each ["x", "y"] as const as axis, at (axis)}
            <WeightChoice
              {axis}
              name={weights[at]}
              tensors={latest.terrain.tensors}
              onchange={(name) => (choice.weights = weights!.with(at, name))}
            />
          {/each}
        </div>
      {/if}
      <Button
        about={words.compare}
        icon="compare"
        aria-pressed={compares}
        onclick={() => (choice.compares = !compares)}
      />
    </header>
  {/if}
  {#if shown && terrain}
    {const relief = $derived(reliefOf(terrain.loss, trails[0].losses[0]))}
    <div class="picture" data-picture="landscape">
      <Terrain
        {terrain}
        {relief}
        {trails}
        {marks}
        weights={shown.question.weights}
        onchoose={goTo}
      />
      {#if follower.isBehind}<span class="busy" role="status">{text.loading}</span>{/if}
      <Key {relief} {trails} {marks} {rivals} />
      <p>
        {#if rivals}
          {words.holdsEach(trails.map(({ held }) => share(held)))}
          {words.trained(terrain.rows, terrain.training_rows)}
        {:else}
          {trails[0].held === null ? words.still : words.holds(share(trails[0].held))}
          {words.rows(terrain.rows, terrain.training_rows)}
        {/if}
      </p>
    </div>
  {:else if follower.attempts.problem}
    <Failure attempts={follower.attempts} />
  {:else}
    <p class="nothing">{player.live?.hasModel ? text.loading : words.untrained}</p>
  {/if}
</div>

<style>
  .landscape,
  .picture {
    position: relative;
    display: flex;
    flex: 1 1 0;
    flex-direction: column;
    gap: 5px;
    min-width: 0;
    min-height: 0;
  }
  .landscape {
    min-height: 100%;
    container-type: inline-size;
  }
  header,
  .weights {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 4px 10px;
  }
  @container (width < 800px) {
    .weights {
      flex-basis: 100%;
      justify-content: start;
      order: 1;
    }
  }
  .busy {
    position: absolute;
    top: 35%;
    align-self: center;
    padding: 2px 10px;
    border-radius: 10px;
    background: var(--paper);
    box-shadow: var(--shadow);
  }
  .picture p {
    color: var(--soft-ink);
    font-size: 12px;
  }
</style>
