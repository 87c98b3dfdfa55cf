<!-- Some runs side by side: their curves, what differs, and what each has learnt. -->
<script lang="ts">
  import { api, explain } from "../api/client";
  import type { Band, Point, Run } from "../api/types";
  import { downsampled, seriesOf, type Measure } from "../curves/series";
  import PointsView from "../result/PointsView.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { count, figure, percent } from "../text/format";
  import Button from "../ui/Button.svelte";
  import Overlay from "./Overlay.svelte";
  import { groupColour, settingName, valueText } from "./values";

  let { ids, onopen }: { ids: string[]; onopen: (run: Run) => void } = $props();

  const { comparer, tables } = usePlayground();
  const words = text.compare;

  async function load(id: string) {
    const [run, curve] = await Promise.all([api.run(id), api.metrics(id)]);
    const points = await api.points(run.spec.data);
    const hasPicture =
      points && (run.weights_epoch !== null || ["running", "paused"].includes(run.status));
    const result = hasPicture ? (await api.view(id, {}).catch(() => null))?.result : null;
    const { task } = await api.inspect(JSON.stringify(run.spec));
    return { run, curve, points, result, task };
  }

  function band(curve: Point[], measure: Measure): Band {
    const [epochs, mean] = downsampled(seriesOf("val", measure, curve));
    return { epochs, mean, low: mean, high: mean };
  }

  const FACTS: [string, (run: Run) => string | false | null | undefined][] = [
    [words.loss.label, ({ validation }) => validation && figure(validation.loss)],
    [
      words.accuracy,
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
{#await Promise.all([Promise.all(ids.map(load)), api.differences(ids)])}
  <p class="nothing">{text.loading}</p>
{:then [loaded, differences]}
  {const runs = $derived(loaded.map(({ run }) => run))}
  <div class="charts">
    <Overlay title={words.loss.label} bands={loaded.map(({ curve }) => band(curve, "loss"))} />
    {#if loaded.some(({ task }) => task !== "regression")}
      <Overlay
        title={words.accuracy}
        measure="accuracy"
        bands={loaded.map(({ curve }) => band(curve, "accuracy"))}
      />
    {/if}
  </div>
  <div class="scroll">
    <table class="sheet figure">
      <tbody>
        <tr>
          <td>
            {#if runs.length > 1}
              <Button
                about={words.isItReal}
                icon="compare"
                primary
                onclick={() =>
                  comparer.sweep({
                    spec: runs[0].spec,
                    against: runs.slice(1).map(({ spec }) => spec),
                  })}
              />
            {/if}
          </td>
          {#each runs as run, index (run.id)}
            <th>
              <button class="button link" title={text.runs.open.hint} onclick={() => onopen(run)}>
                <i class="swatch" style:background={groupColour(index)}></i>{run.name ??
                  tables.titleOf(run.spec.data.name)}
              </button>
            </th>
          {/each}
        </tr>
        {#each Object.keys(differences[0]) as path (path)}
          <tr class="differs">
            <th scope="row">{settingName(path)}</th>
            {#each differences as values, index (index)}<td>{valueText(values[path])}</td>{/each}
          </tr>
        {/each}
        {#each FACTS.filter(([, write]) => runs.some(write)) as [name, write] (name)}
          <tr>
            <th scope="row">{name}</th>
            {#each runs as run (run.id)}<td>{write(run) || "–"}</td>{/each}
          </tr>
        {/each}
        {#if loaded.some(({ result }) => result)}
          <tr>
            <th scope="row">{text.result.title}</th>
            {#each loaded as { run, points, task, result } (run.id)}
              <td>
                <div class="picture">
                  {#if points && result}<PointsView
                      {points}
                      {task}
                      {result}
                      canPaint={false}
                    />{/if}
                </div>
              </td>
            {/each}
          </tr>
        {/if}
      </tbody>
    </table>
  </div>
{:catch error}
  <p class="note bad" role="alert">{explain(error)}</p>
{/await}

<style>
  .charts {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 24px;
  }
  .scroll {
    overflow-x: auto;
  }
  th,
  td {
    padding-block: 3px;
  }
  .differs {
    background: var(--accent-wash);
  }
  .picture {
    position: relative;
    width: 190px;
    height: 190px;
    container-type: size;
  }
</style>
