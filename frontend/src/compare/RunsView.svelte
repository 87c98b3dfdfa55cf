<!-- Some runs side by side: their curves, what differs, and what each has learnt. -->
<script lang="ts">
  import { api } from "../api/client";
  import type { Band, Point, Run } from "../api/types";
  import { downsampled, seriesOf, type Measure, type Split } from "../curves/series";
  import PointsView from "../result/PointsView.svelte";
  import { asAnswer } from "../state/attempts.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { count, figure, percent } from "../text/format";
  import Button from "../ui/Button.svelte";
  import Load from "../ui/Load.svelte";
  import { oldestFirst } from "./comparer.svelte";
  import CurveChoice from "./CurveChoice.svelte";
  import { settingName, valueText } from "./naming";
  import Overlay from "./Overlay.svelte";
  import { groupColour } from "./values";

  let { ids, onopen }: { ids: string[]; onopen: (run: Run) => void } = $props();

  const { comparer, tables } = usePlayground();
  const words = text.compare;

  let split = $state<Split>("val");

  async function load(id: string) {
    const [run, curve] = await Promise.all([api.run(id), api.metrics(id)]);
    const points = await api.points(run.spec.data);
    const hasPicture =
      points && (run.weights_epoch !== null || ["running", "paused"].includes(run.status));
    const scene = hasPicture ? await api.view(id, {}).catch(asAnswer) : null;
    const { task } = await api.inspect(JSON.stringify(run.spec));
    return { run, curve, points, scene, task };
  }

  const request = () => Promise.all([Promise.all(ids.map(load)), api.differences(ids)]);

  function band(curve: Point[], measure: Measure): Band {
    const [epochs, mean] = downsampled(seriesOf(split, measure, curve));
    return { epochs, mean, low: mean, high: mean };
  }

  const FACTS: [string, (run: Run) => string | false | null | undefined][] = [
    [words.curves.val.loss, ({ validation }) => validation && figure(validation.loss)],
    [
      words.curves.val.accuracy,
      ({ validation }) => validation?.accuracy != null && percent(validation.accuracy),
    ],
    [text.network.tabs.parameters.label, ({ parameters }) => count(parameters)],
    [
      text.training.epochs.label,
      ({ epoch, status }) => `${count(epoch)} · ${text.player.status[status]}`,
    ],
    [words.seconds, ({ seconds }) => seconds !== null && figure(seconds)],
  ];
</script>

<Button about={words.back} icon="undo" onclick={() => comparer.show("start")} />
<Load {request}>
  {#snippet children([loaded, differences])}
    {const runs = $derived(loaded.map(({ run }) => run))}
    {const known = $derived({
      layers: runs[0].spec.layers,
      paths: Object.keys(differences[0]),
      titleOf: (name: string) => tables.titleOf(name),
    })}
    <CurveChoice bind:split />
    <div class="charts">
      <Overlay
        title={words.curves[split].loss}
        bands={loaded.map(({ curve }) => band(curve, "loss"))}
      />
      {#if loaded.some(({ task }) => task !== "regression")}
        <Overlay
          title={words.curves[split].accuracy}
          measure="accuracy"
          bands={loaded.map(({ curve }) => band(curve, "accuracy"))}
        />
      {/if}
    </div>
    <table class="sheet figure">
      <tbody>
        <tr>
          <td>
            {#if runs.length > 1}
              <Button
                about={words.isItReal}
                icon="compare"
                primary
                onclick={() => comparer.isTheGapReal(ids)}
              />
            {/if}
          </td>
          {#each runs as run, index (run.id)}
            <th>
              <button class="button link" title={text.runs.open.hint} onclick={() => onopen(run)}>
                <i class="swatch" style:background={groupColour(index)}></i>{run.name ??
                  tables.titleOf(run.spec.data.name)}
              </button>
              {#if runs.length > 1}
                <p class="caption">{words.turn(oldestFirst(runs).indexOf(run), runs.length)}</p>
              {/if}
            </th>
          {/each}
        </tr>
        {#each Object.keys(differences[0]) as path (path)}
          <tr class="differs">
            <th scope="row">{settingName(path, known)}</th>
            {#each differences as values, index (index)}<td style:--run={groupColour(index)}>
                {valueText(values[path], path, known)}
              </td>{/each}
          </tr>
        {/each}
        {#each FACTS.filter(([, write]) => runs.some(write)) as [name, write] (name)}
          <tr>
            <th scope="row">{name}</th>
            {#each runs as run, index (run.id)}<td style:--run={groupColour(index)}>
                {write(run) || "–"}
              </td>{/each}
          </tr>
        {/each}
        {#if loaded.some(({ scene }) => scene)}
          <tr>
            <th scope="row">{text.result.title}</th>
            {#each loaded as { run, points, task, scene }, index (run.id)}
              <td style:--run={groupColour(index)}>
                {#if typeof scene === "string"}<p class="note bad">{scene}</p>
                {:else if points && scene}<div class="picture">
                    <PointsView {points} {task} result={scene.result} canPaint={false} />
                  </div>
                {/if}
              </td>
            {/each}
          </tr>
        {/if}
      </tbody>
    </table>
  {/snippet}
</Load>

<style>
  .charts {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 24px;
  }
  /* Runs that do not fit side by side go on in the next line, known by their colours. */
  tr {
    display: grid;
    grid-template-columns: 220px repeat(auto-fit, minmax(150px, 1fr));
    border-bottom: 1px solid var(--line);
  }
  tr > :is(th, td) {
    padding-block: 3px;
    border: 0;
    overflow-wrap: anywhere;
  }
  tr > :first-child {
    grid-row: 1 / span 20;
  }
  tr > td:not(:first-child) {
    border-left: 3px solid var(--run);
  }
  .link {
    height: auto;
    min-height: 30px;
    padding: 0;
    text-align: start;
    white-space: normal;
  }
  .swatch {
    flex: none;
    margin: 0;
  }
  .differs {
    background: var(--accent-wash);
  }
  .picture {
    position: relative;
    max-width: 190px;
    aspect-ratio: 1;
    container-type: size;
    overflow-wrap: normal;
  }
  @media (max-width: 700px) {
    tr {
      grid-template-columns: repeat(auto-fit, minmax(110px, 1fr));
    }
    tr > :first-child {
      grid-area: auto / 1 / auto / -1;
      padding-inline: 0;
    }
  }
</style>
