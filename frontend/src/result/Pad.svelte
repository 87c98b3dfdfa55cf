<!-- Draw a digit, and see what the network makes of it while the pen is still moving. -->
<script lang="ts">
  import { api } from "../api/client";
  import { Attempts } from "../state/attempts.svelte";
  import { oneAtATime } from "../state/one-at-a-time";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { percent } from "../text/format";
  import Button from "../ui/Button.svelte";
  import Failure from "../ui/Failure.svelte";
  import { unpack } from "../ui/tiles";
  import GreyPicture from "./GreyPicture.svelte";

  const SIDE = 280;
  const PEN = 22;

  const { player } = usePlayground();
  const { viewer } = player;
  const words = text.result;

  let canvas: HTMLCanvasElement;
  let last: [number, number] | null = null;
  let strokes = $state(0);

  const probabilities = $derived(viewer.drawn?.probabilities ?? Array<number>(10).fill(0));
  const best = $derived(viewer.drawn && probabilities.indexOf(Math.max(...probabilities)));

  const ask = oneAtATime(async () => {
    const live = player.live;
    if (!strokes || !live?.hasModel) return void (viewer.drawn = viewer.drawing = null);
    const png = canvas.toDataURL().split(",")[1];
    const trace = await attempts.make(
      api.trace(live.run.id, {
        png,
        epoch: viewer.moment,
        changes: viewer.changes,
        silenced: viewer.silenced,
      }),
    );
    [viewer.drawn, viewer.drawing] = strokes && trace ? [trace, png] : [null, null];
  });
  const attempts = new Attempts(ask);
  $effect(() => {
    void [strokes, viewer.scene];
    ask();
  });
  $effect(() => () => {
    strokes = 0;
    viewer.drawn = viewer.drawing = null;
    attempts.close();
  });

  function draw(event: PointerEvent) {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const scale = SIDE / canvas.clientWidth;
    const here: [number, number] = [event.offsetX * scale, event.offsetY * scale];
    const pen = canvas.getContext("2d")!;
    Object.assign(pen, { lineWidth: PEN, lineCap: "round", strokeStyle: "white" });
    pen.stroke(new Path2D(`M${last ?? here}L${here[0] + 0.01},${here[1]}`));
    last = here;
    strokes++;
  }

  function begin(event: PointerEvent) {
    canvas.setPointerCapture(event.pointerId);
    last = null;
    draw(event);
  }

  function clear() {
    canvas.getContext("2d")!.reset();
    strokes = 0;
  }
</script>

<div class="pad">
  <div class="paper">
    <canvas
      bind:this={canvas}
      data-testid="pad"
      width={SIDE}
      height={SIDE}
      onpointerdown={begin}
      onpointermove={draw}
    ></canvas>
    {#if !strokes}<span class="invitation">{words.drawHere}</span>{/if}
    <div class="under">
      <div class="seen" data-testid="seen">
        {#if viewer.drawn}<GreyPicture pixels={unpack(viewer.drawn.pixels)} />{/if}
      </div>
      <span class="caption">{words.seen}</span>
      <Button about={words.wipe} icon="trash" bare disabled={!strokes} onclick={clear} />
    </div>
  </div>
  <ul class="figure">
    {#each probabilities as probability, digit (digit)}
      <li class={{ best: digit === best }} data-testid={digit === best ? "guess" : null}>
        <b>{digit}</b>
        <span class="track"><span style:width="{100 * probability}%"></span></span>
        <span class="caption">{viewer.drawn ? percent(probability) : ""}</span>
      </li>
    {/each}
  </ul>
  {#if strokes}<div class="failure"><Failure {attempts} /></div>{/if}
</div>

<style>
  .pad {
    display: grid;
    grid-template-columns: min(62cqw, 100cqh - 62px) 1fr;
    gap: 10px;
    height: 100%;
  }
  .failure {
    position: absolute;
    inset: auto 0 0;
  }
  .paper {
    position: relative;
  }
  canvas {
    display: block;
    width: 100%;
    border-radius: 10px;
    background: var(--slate);
    cursor: crosshair;
    touch-action: none;
  }
  .invitation {
    position: absolute;
    inset: 32% 0 auto;
    color: #c4c9da;
    text-align: center;
    pointer-events: none;
  }
  .under {
    display: flex;
    align-items: center;
    gap: 6px;
    margin-top: 6px;
  }
  .seen {
    flex: 0 0 56px;
    height: 56px;
    border-radius: 7px;
    background: var(--ground);
  }
  .under .caption {
    flex: 1;
  }
  ul {
    display: grid;
  }
  li {
    display: grid;
    grid-template-columns: 10px 1fr 44px;
    align-items: center;
    gap: 4px;
    color: var(--soft-ink);
  }
  li .caption {
    text-align: end;
  }
  .best,
  .best .caption {
    color: var(--accent);
    font-weight: 650;
  }
  .track,
  .track span {
    display: block;
    height: 8px;
    border-radius: 4px;
    background: var(--ground);
  }
  .track span {
    background: currentColor;
  }
</style>
