<!-- The runs that were trained on purpose with the one on show, and those that edits left behind. -->
<script lang="ts">
  import { api } from "../api/client";
  import type { Run } from "../api/types";
  import { Action, asAnswer } from "../state/attempts.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { runsOnShowInAnyTab } from "../state/tabs";
  import { text } from "../text";
  import Failure from "../ui/Failure.svelte";
  import Load from "../ui/Load.svelte";
  import DamagedRow from "./DamagedRow.svelte";
  import DeleteButton from "./DeleteButton.svelte";
  import List from "./List.svelte";
  import { isSound, runBefore, withRunOnShow, type Listed } from "./listing";
  import RunRow from "./RunRow.svelte";

  interface Props {
    /** With it, runs can be ticked. */
    picked?: string[];
    onclose: () => void;
  }
  let { picked = $bindable(), onclose }: Props = $props();

  const PAGE = 30;
  const REFRESH_MS = 2000;

  const playground = usePlayground();
  const { player } = playground;
  const words = text.runs;

  const action = new Action();
  const limits = { kept: PAGE, leftovers: PAGE };
  let load: { refresh(): Promise<void> };
  let isUnfolded = $state(picked !== undefined);

  async function request() {
    const id = player.live?.run.id;
    // One more than is listed, which is the run before the last and shows that there are older ones.
    const [kept, leftovers, answer] = await Promise.all([
      api.runs(limits.kept + 1, false),
      api.runs(limits.leftovers + 1, true),
      id && api.run(id).catch(asAnswer),
    ]);
    // After the runs, so that every table that they name is known.
    await playground.tables.refresh();
    const shown = typeof answer === "object" ? answer : undefined;
    return {
      rows: {
        kept: withRunOnShow(kept.slice(0, limits.kept), shown),
        leftovers: leftovers.slice(0, limits.leftovers).filter((run) => run.id !== id),
      },
      hasOlder: { kept: kept.length > limits.kept, leftovers: leftovers.length > limits.leftovers },
      before: (run: Run) => runBefore(run, kept, leftovers),
    };
  }
  type Answer = Awaited<ReturnType<typeof request>>;

  const change = (call: () => Promise<unknown>) => action.run(() => call().then(load.refresh));

  const remove = ({ id }: Listed) =>
    change(async () => {
      await api.delete(id);
      player.forget(id);
      if (picked) pick(id, false);
    });

  function pick(id: string, isPicked: boolean) {
    picked = isPicked ? [...picked!, id] : picked!.filter((each) => each !== id);
  }
</script>

{#snippet list(which: keyof typeof limits, { rows, hasOlder, before }: Answer)}
  <List>
    {#snippet head()}
      {#each Object.values(words.columns) as title (title)}<th>{title}</th>{/each}
      <td colspan="2"></td>
    {/snippet}
    {#each rows[which] as run (run.id)}
      {#if isSound(run)}
        <RunRow
          {run}
          before={before(run)}
          isPicked={picked?.includes(run.id)}
          onpick={(isPicked) => pick(run.id, isPicked)}
          onrename={(name) => change(() => api.rename(run.id, name))}
          onopen={() => (playground.openRun(run), onclose())}
          ondelete={() => remove(run)}
        />
      {:else}
        <DamagedRow item={run} columns={6} about={words.delete} onconfirm={() => remove(run)} />
      {/if}
    {/each}
  </List>
  {#if hasOlder[which]}
    <button class="button link" onclick={() => ((limits[which] += PAGE), load.refresh())}>
      {words.older}
    </button>
  {/if}
{/snippet}

<Failure attempts={action} />
<Load bind:this={load} {request} refreshMs={() => REFRESH_MS}>
  {#snippet children(answer)}
    {#if answer.rows.kept.length}
      {@render list("kept", answer)}
    {:else}
      <p class="nothing">{words.empty}</p>
    {/if}
    <details bind:open={isUnfolded}>
      <summary>{words.leftovers}</summary>
      {#if !answer.rows.leftovers.length}
        <p class="nothing">{words.noLeftovers}</p>
      {:else if isUnfolded}
        {#if !picked}
          <div class="actions">
            <DeleteButton
              about={words.clear}
              onconfirm={() => change(() => api.clearLeftovers(runsOnShowInAnyTab()))}
            />
          </div>
        {/if}
        {@render list("leftovers", answer)}
      {/if}
    </details>
  {/snippet}
</Load>

<style>
  .nothing {
    padding: 18px;
  }
  summary {
    padding: 14px 0 6px;
    font-weight: 600;
    cursor: pointer;
  }
  .actions {
    display: flex;
    justify-content: end;
  }
</style>
