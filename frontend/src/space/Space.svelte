<!-- The validation rows as each layer sees them, at the epoch that the timeline is at. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { Tween } from "svelte/motion";
  import { api } from "../api/client";
  import type { LayerSpace, Spaces } from "../api/types";
  import { nameAt } from "../network/names";
  import { Follower } from "../state/follower.svelte";
  import type { LiveRun } from "../state/live-run.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Failure from "../ui/Failure.svelte";
  import { unpack } from "../ui/tiles";
  import Cloud from "./Cloud.svelte";
  import { spaceLayer } from "./layer.svelte";
  import LayerSlider from "./LayerSlider.svelte";
  import Legend from "./Legend.svelte";

  const { player } = usePlayground();
  const { viewer } = player;
  const words = text.space;

  /** A run's pictures never change, so they are fetched once. */
  const pictures = new WeakMap<LiveRun, Uint8Array>();
  const follower = new Follower(player, {
    question: () => ({ epoch: viewer.moment, changes: viewer.changes, silenced: viewer.silenced }),
    isSettled: ({ epoch }) => epoch !== null,
    async *answers(live, question) {
      const spaces = await api.spaces(live.run.id, { ...question, pictures: !pictures.has(live) });
      if (spaces.pictures) pictures.set(live, unpack(spaces.pictures));
      yield spaces;
    },
  });
  const { shown } = $derived(follower);

  const names = $derived(
    shown?.answer.layers.map(({ layer }) =>
      layer === "input" ? text.network.input.label : nameAt(shown.live.run.spec.layers, layer),
    ) ?? [],
  );
  const lastHidden = $derived(names.length - 2);
  const position = new Tween(0, { duration: 0 });
  // It opens at the last hidden layer, and goes back there when layers are added or removed.
  let layersSeen: number;
  $effect.pre(() => {
    if (lastHidden < 0 || lastHidden === layersSeen) return;
    untrack(() => position.set((layersSeen = lastHidden)));
  });

  const places = $derived(shown?.answer.layers.map(({ layer }) => layer) ?? []);
  $effect(() => {
    const at = places.indexOf(spaceLayer.wanted!);
    if (at < 0) return;
    untrack(() => position.set(at));
    spaceLayer.wanted = null;
  });
  $effect(() => {
    spaceLayer.shown = places[position.current] ?? null;
    return () => (spaceLayer.shown = null);
  });

  function explain({ units, scores }: LayerSpace, { classes, lines }: Spaces) {
    const picture = units === 1 ? words.one : units === 2 ? words.two : words.many(units);
    if (scores) return [picture, classes!.length === 2 ? words.line : words.lines];
    return lines ? [picture, words.grid] : [picture];
  }
</script>

<div class="space">
  {#if shown}
    {const spaces = $derived(shown.answer)}
    {const at = $derived(Math.min(position.current, names.length - 1))}
    {const title = $derived(words.title(names[Math.round(at)], spaces.epoch))}
    <div class="picture" data-picture="space">
      <header>
        <b class="figure">{title}</b>
        {#if follower.isBehind}<span class="caption" role="status">{text.loading}</span>{/if}
        <Legend {spaces} />
      </header>
      <div class="plot">
        <Cloud {spaces} position={at} pixels={pictures.get(shown.live)} label={title} />
      </div>
      <p>{words.join(explain(spaces.layers[Math.round(at)], spaces))}</p>
    </div>
    <LayerSlider {names} {position} goal={lastHidden || 1} />
  {:else if follower.attempts.problem}
    <Failure attempts={follower.attempts} />
  {:else}
    <p class="nothing">{player.live?.hasModel ? text.loading : words.untrained}</p>
  {/if}
</div>

<style>
  .space,
  .picture {
    display: flex;
    flex: 1 1 0;
    flex-direction: column;
    gap: 5px;
    min-width: 0;
    min-height: 0;
  }
  .space {
    min-height: 100%;
    container-type: inline-size;
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 12px;
  }
  b {
    margin-right: auto;
    font-weight: 600;
  }
  .plot {
    position: relative;
    flex: 1;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  /* With room for the longest, so that the plot keeps its size from layer to layer. */
  .picture p {
    height: 1lh;
    color: var(--soft-ink);
    font-size: 12px;
    text-align: center;
    @container (width < 740px) {
      height: 2lh;
    }
  }
</style>
