<!-- Each layer over time. The figures and histograms are of the epoch that the timeline is at. -->
<script lang="ts">
  import { api } from "../api/client";
  import type { Checkup, LayerHealth } from "../api/types";
  import { hueOf } from "../network/layer-types";
  import { keyOfPath } from "../network/layers";
  import { nameAt, typeAt } from "../network/names";
  import { Attempts } from "../state/attempts.svelte";
  import type { LiveRun } from "../state/live-run.svelte";
  import { Loading } from "../state/loading.svelte";
  import { oneAtATime } from "../state/one-at-a-time";
  import { usePlayground } from "../state/playground.svelte";
  import { nextFrame, restAfter } from "../state/resting";
  import { hover } from "../state/hover.svelte";
  import { text } from "../text";
  import { notation } from "../text/notation";
  import { figure, percent } from "../text/format";
  import Failure from "../ui/Failure.svelte";
  import Histogram from "./Histogram.svelte";
  import Sparkline from "./Sparkline.svelte";

  const LEAST_REST_MS = 300;
  const FAINT_GRADIENT = 1e-4;

  const { player } = usePlayground();
  const words = text.health;

  let known = $state.raw<{ live: LiveRun; snapshots: Checkup[]; now: Checkup }>();
  let isOpen = true;

  const loading = new Loading();

  async function examine(live: LiveRun | null, attempts: Attempts) {
    await nextFrame();
    if (!isOpen || live !== player.live || !live?.hasModel || live.run.status === "queued")
      return attempts.clear();
    const kept = player.viewer.scene?.snapshots;
    const had =
      known?.live === live
        ? known.snapshots.filter(
            ({ epoch }) => kept?.includes(epoch) || epoch > (kept?.at(-1) ?? -1),
          )
        : [];
    const request = api.health(live.run.id, had.at(-1)?.epoch ?? -1);
    const fresh = await attempts.make(loading.during(request));
    if (!fresh || live !== player.live) return;
    known = { live, snapshots: [...had, ...fresh.snapshots], now: fresh.now };
    await restAfter(fresh.seconds, live, () => live !== player.live, LEAST_REST_MS);
  }
  // Each run has its own requests, so that none waits for a slow answer about the one before.
  const attempts = $derived.by(() => {
    const { live } = player;
    const own: Attempts = new Attempts(oneAtATime(() => examine(live, own)));
    return own;
  });
  $effect(() => {
    void [player.live?.epoch, player.live?.run, player.live?.progress, player.live?.isCutOff];
    attempts.again();
  });
  $effect(() => () => (isOpen = false));

  const isSlow = $derived(loading.isSlow || player.live?.run.status === "queued");
  const isOutdated = $derived(known?.live !== player.live && isSlow);
  const history = $derived(
    known && player.live?.hasModel && !isOutdated
      ? [...known.snapshots, known.now].sort((a, b) => a.epoch - b.epoch)
      : [],
  );
  const { moment } = $derived(player.viewer);
  const shown = $derived(
    moment === null ? known?.now : history.findLast(({ epoch }) => epoch <= moment),
  );
  const span = $derived(Math.max(1, history.at(-1)?.epoch ?? 0));

  /** One scale of powers of ten for all the layers, which is what shows a gradient vanishing. */
  const powers = $derived.by(() => {
    const all = history.flatMap(({ layers }) =>
      layers.flatMap(({ gradient }) => (gradient ? [Math.log10(gradient)] : [])),
    );
    return { low: Math.floor(Math.min(-1, ...all)), high: Math.ceil(Math.max(0, ...all)) };
  });
  const onScale = ({ gradient }: LayerHealth) =>
    gradient ? (Math.log10(gradient) - powers.low) / (powers.high - powers.low) : 0;
  const idle = ({ dead, saturated }: LayerHealth) => dead ?? saturated ?? 0;
</script>

{#snippet overTime(row: number, read: (layer: LayerHealth) => number)}
  <Sparkline
    points={history.map(({ epoch, layers }) => [epoch / span, read(layers[row])])}
    marker={shown!.epoch / span}
  />
{/snippet}

{#if attempts.problem}
  <Failure {attempts} />
{:else if history.length && shown}
  {const { layers } = $derived(known!.live.run.spec)}
  <div class="fitted">
    <table class="sheet figure">
      <thead>
        <tr>
          <th>{words.at(shown.epoch)}</th>
          {#each Object.values(words.columns) as { label, hint } (label)}<th title={hint}>
              {label}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each shown.layers as layer, row (row)}
          {const key = $derived(keyOfPath(layer.path))}
          <tr data-health={key} style:--hue={hueOf(typeAt(layers, key))}>
            <th scope="row">{nameAt(layers, key)}</th>
            <td class="trend">
              {#if layer.gradient !== null}
                {@render overTime(row, onScale)}
                <span
                  class={["caption", { alarming: layer.gradient < FAINT_GRADIENT }]}
                  {...hover.explain(words.about.gradient, notation.gradient)}
                >
                  {words.gradient(figure(layer.gradient))}
                </span>
              {:else if layer.dead !== null || layer.saturated !== null}
                {@render overTime(row, idle)}
                <span
                  class={["caption", { alarming: idle(layer) >= 0.5 }]}
                  {...hover.explain(words.about[layer.dead === null ? "saturated" : "dead"], {
                    formula: layer.dead === null ? "|tanh x| > 0.95" : "max y ≤ 0",
                  })}
                >
                  {(layer.dead === null ? words.saturated : words.dead)(percent(idle(layer)))}
                </span>
              {/if}
            </td>
            <td>
              {#if layer.weights}<Histogram histogram={layer.weights} />{/if}
            </td>
            <td><Histogram histogram={layer.activations} /></td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{:else}
  <p class="nothing">{player.live?.hasModel ? text.loading : words.untrained}</p>
{/if}

<style>
  .fitted {
    container-type: inline-size;
  }
  table {
    table-layout: fixed;
  }
  thead th:first-child {
    width: 120px;
  }
  tbody th,
  .trend {
    color: var(--hue);
  }
  .alarming {
    color: var(--warn);
    font-weight: 650;
  }
  @container (max-width: 520px) {
    /* A layer's name goes above its three charts. */
    tr {
      display: grid;
      grid-template-columns: repeat(3, minmax(0, 1fr));
      gap: 2px 12px;
      padding-block: 5px;
      border-bottom: 1px solid var(--line);
    }
    tr > :is(th, td) {
      padding: 0;
      border: 0;
    }
    tr > :first-child {
      grid-column: 1 / -1;
    }
  }
</style>
