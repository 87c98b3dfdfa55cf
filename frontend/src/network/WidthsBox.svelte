<script lang="ts">
  import type { Data, Inspection } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { hiddenWidths, readWidths, withWidths } from "./widths";

  const playground = usePlayground();
  const words = text.network;

  const ends = $derived([
    playground.inspection.problem.inputs,
    playground.inspection.layers.at(-1)!.outputs,
  ]);
  const widths = $derived([ends[0], ...hiddenWidths(playground.spec.layers), ends[1]]);
  const written = $derived(widths.join(widths.length > 6 ? "," : ", "));

  /** What was typed and could not be built. Any edit clears it. */
  let trouble = $derived<number[] | "unreadable" | null>((void playground.spec, null));

  /** Two classes have one logit here, but tutorials often write them as two outputs. */
  function fits({ inputs, labels }: Inspection["problem"], widths: number[]) {
    const outputs = labels && labels.length > 2 ? [labels.length] : [1, labels?.length];
    return widths[0] === inputs && outputs.includes(widths.at(-1));
  }

  function build(typed: string) {
    const widths = readWidths(typed);
    if (!widths) return void (trouble = "unreadable");
    trouble = null;
    const layers = withWidths(playground.spec.layers, widths.slice(1, -1));
    if (fits(playground.inspection.problem, widths)) return playground.edit({ layers });

    const real = playground.datasets.find(
      ({ spec, problem }) =>
        "val_fraction" in spec.data && !("features" in spec.data) && fits(problem, widths),
    );
    if (!real) return void (trouble = widths);
    playground.edit({ ...real.spec, layers: withWidths([], widths.slice(1, -1)) });
    playground.notice = words.switchedData(playground.tables.titleOf(real.spec.data.name));
  }

  function useRandomData(widths: number[]) {
    const { spec } = playground.datasets.find(({ name }) => name === "random")!;
    const data = { ...spec.data, inputs: widths[0], classes: Math.max(2, widths.at(-1)!) } as Data;
    playground.edit({ ...spec, data, layers: withWidths([], widths.slice(1, -1)) });
  }
</script>

<div class="widths" style:--letters={written.length}>
  <input
    class="box figure"
    aria-label={words.widths.label}
    aria-invalid={trouble !== null}
    title={`${written}\n${words.widths.hint}`}
    spellcheck="false"
    value={written}
    onchange={(event) => build(event.currentTarget.value)}
    onkeydown={(event) => {
      if (event.key !== "Escape") return;
      event.currentTarget.value = written;
      trouble = null;
    }}
  />
  {#if trouble}
    <div class="note" role="alert">
      {#if trouble === "unreadable"}
        {words.widthsUnreadable}
      {:else}
        {const typed = $derived(trouble)}
        <p>{words.widthsMisfit(ends[0], ends[1])}</p>
        <button onclick={() => useRandomData(typed)}>{words.useRandomData}</button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .widths {
    position: relative;
    flex: 0 1 auto;
    width: calc(var(--letters) * 0.88ch + 20px);
    min-width: 90px;
  }
  input {
    width: 100%;
    padding: 0 7px;
    text-overflow: ellipsis;
  }
  .note {
    position: absolute;
    top: 34px;
    z-index: 10;
    width: min(300px, 80vw);
    box-shadow: var(--shadow);
  }
  button {
    font-weight: 600;
    text-decoration: underline;
  }
</style>
