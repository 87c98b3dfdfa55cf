<!-- From the input to the output. It glides to a layer that is chosen, and can be held between two. -->
<script lang="ts">
  import { prefersReducedMotion, type Tween } from "svelte/motion";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";

  interface Props {
    names: string[];
    position: Tween<number>;
    /** The layer at which playing ends. */
    goal: number;
  }
  let { names, position, goal }: Props = $props();

  const PLAY_MS_PER_LAYER = 1400;
  const LONGEST_PLAY_MS = 12_000;
  const GLIDE_MS = 450;
  const PIXELS_FOR_A_NAME = 62;

  const words = text.space;
  const last = $derived(names.length - 1);
  const near = $derived(Math.min(last, Math.round(position.current)));
  let width = $state(0);
  let hasStarted = $state(false);
  const isPlaying = $derived(hasStarted && position.current !== position.target);

  function go(to: number, ms: number) {
    hasStarted = false;
    position.set(Math.max(0, Math.min(last, to)), {
      duration: prefersReducedMotion.current ? 0 : ms,
    });
  }

  function play() {
    if (isPlaying) return go(position.current, 0);
    if (position.current >= goal) go(0, 0);
    const ms = Math.min(PLAY_MS_PER_LAYER, LONGEST_PLAY_MS / goal) * (goal - position.current);
    position.set(goal, { duration: ms });
    hasStarted = true;
  }

  function step(event: KeyboardEvent) {
    const by = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const from = isPlaying ? position.current : position.target;
    go((by > 0 ? Math.floor(from) : Math.ceil(from)) + by, GLIDE_MS);
  }
</script>

<div class="slider">
  <Button
    about={isPlaying ? words.pause : words.play}
    icon={isPlaying ? "pause" : "play"}
    bare
    primary
    onclick={play}
  />
  <div class="track" bind:clientWidth={width}>
    <input
      type="range"
      aria-label={words.layer}
      aria-valuetext={names[near]}
      max={last}
      step="any"
      value={position.current}
      oninput={({ currentTarget }) => go(currentTarget.valueAsNumber, 0)}
      onchange={({ currentTarget }) => go(Math.round(currentTarget.valueAsNumber), GLIDE_MS)}
      onkeydown={step}
    />
    {#each names as name, at (at)}
      <button
        class="caption"
        style:left="calc(8px + (100% - 16px) * {at / last})"
        tabindex="-1"
        title={name}
        aria-label={name}
        aria-current={at === near}
        onclick={() => go(at, GLIDE_MS)}
      >
        {width / last >= PIXELS_FOR_A_NAME ? name : "•"}
      </button>
    {/each}
  </div>
</div>

<style>
  .slider {
    display: flex;
    align-items: center;
    gap: 20px;
    padding-right: 20px;
  }
  .track {
    position: relative;
    flex: 1;
    height: 40px;
  }
  input {
    width: 100%;
    margin: 0;
    cursor: grab;
  }
  .track button {
    position: absolute;
    bottom: 0;
    padding: 3px 5px;
    translate: -50%;
    white-space: nowrap;
  }
  [aria-current="true"] {
    color: var(--accent);
    font-weight: 650;
  }
</style>
