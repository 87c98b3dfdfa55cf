<!-- Which pixels the answer depends on, and how small a nudge along them fools the network. -->
<script lang="ts">
  import { api } from "../api/client";
  import type { Saliency } from "../api/types";
  import GreyPicture from "../result/GreyPicture.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { percent } from "../text/format";
  import Dialog from "../ui/Dialog.svelte";
  import Load from "../ui/Load.svelte";
  import { paintMap } from "../ui/tiles";

  let { onclose }: { onclose: () => void } = $props();

  const playground = usePlayground();
  const { live, viewer } = playground.player;
  const { side, white } = playground.inspection.problem.picture!;
  const words = text.pixels;

  let hundredths = $state(0);

  function request() {
    const example = viewer.drawing
      ? { png: viewer.drawing }
      : { split: "val" as const, index: viewer.example };
    return api.saliency(live!.run.id, {
      ...example,
      epoch: viewer.epochAsked,
      changes: viewer.changes,
    });
  }

  const nudged = ({ pixels, gradient }: Saliency, size: number) =>
    new Uint8Array(
      Uint8ClampedArray.from(
        pixels,
        (pixel, at) => 255 * (pixel / white - size * Math.sign(gradient[at])),
      ),
    );

  const gradientOf =
    ({ gradient }: Saliency) =>
    (canvas: HTMLCanvasElement) => {
      const largest = Math.max(1e-30, ...gradient.map(Math.abs));
      paintMap(
        canvas.getContext("2d")!,
        Int8Array.from(gradient, (each) => (127 * each) / largest),
        0.8,
      );
    };

  const verdict = ({ prediction, probabilities }: Pick<Saliency, "prediction" | "probabilities">) =>
    words.says(String(prediction), percent(Math.max(...probabilities!)));
</script>

<Dialog title={words.open.label} width={760} {onclose}>
  <Load {request}>
    {#snippet children(answer)}
      {const rung = $derived(answer.ladder[hundredths])}
      {const least = $derived(
        answer.ladder.findIndex(({ prediction }) => prediction !== answer.prediction),
      )}
      <div class="pictures">
        <figure>
          <GreyPicture pixels={nudged(answer, 0)} />
          <figcaption>{words.picture}<b>{verdict(answer)}</b></figcaption>
        </figure>
        <figure>
          <canvas data-testid="saliency" width={side} height={side} {@attach gradientOf(answer)}
          ></canvas>
          <figcaption>{words.gradient(String(answer.prediction))}</figcaption>
        </figure>
        <figure data-testid="nudged">
          <GreyPicture pixels={nudged(answer, rung.size)} />
          <figcaption>
            {words.nudged}<b class={{ fooled: rung.prediction !== answer.prediction }}>
              {verdict(rung)}
            </b>
          </figcaption>
        </figure>
      </div>
      <label class="figure">
        {words.nudge(hundredths)}
        <input type="range" max={least > 25 || least < 0 ? 100 : 40} bind:value={hundredths} />
      </label>
      <p>
        {words.how}
        {#if least < 0}
          {words.never}
        {:else}
          <button class="button link" onclick={() => (hundredths = least)}>
            {words.fooledAt(least)}
          </button>
        {/if}
      </p>
    {/snippet}
  </Load>
</Dialog>

<style>
  .pictures {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: min(16px, 2vw);
  }
  figure {
    margin: 0;
  }
  canvas {
    display: block;
    width: 100%;
    border-radius: 7px;
    outline: 1px solid var(--line);
    image-rendering: pixelated;
  }
  figcaption {
    min-height: 3lh;
    padding-top: 4px;
    color: var(--soft-ink);
    text-align: center;
  }
  b {
    display: block;
    color: var(--ink);
  }
  .fooled {
    color: var(--bad);
  }
  label {
    display: grid;
    margin-block: 4px 8px;
    font-weight: 600;
  }
</style>
