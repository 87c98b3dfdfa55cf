<script lang="ts">
  import { api, explain } from "../api/client";
  import type { Damaged, Run } from "../api/types";
  import { hiddenWidths } from "../network/widths";
  import { scoreText } from "../result/score";
  import { oneAtATime } from "../state/one-at-a-time";
  import { usePlayground } from "../state/playground.svelte";
  import { runsOnShowInAnyTab } from "../state/tabs";
  import { isUpload } from "../tables/tables.svelte";
  import { text } from "../text";
  import { when } from "../text/format";
  import DamagedRow from "./DamagedRow.svelte";
  import DeleteButton from "./DeleteButton.svelte";

  interface Props {
    leftover: boolean;
    /** With it, runs can be ticked. */
    picked?: string[];
    onclose: () => void;
  }
  let { leftover, picked = $bindable(), onclose }: Props = $props();

  const PAGE = 30;
  const REFRESH_MS = 2000;

  const playground = usePlayground();
  const words = text.runs;

  let runs = $state.raw<(Run | Damaged)[]>();
  let limit = $state(PAGE);
  let problem = $state<string | null>(null);

  const refresh = oneAtATime(async () => {
    try {
      const listed = await api.runs(limit, leftover);
      // After the runs, so that every table that they name is known.
      await playground.tables.refresh();
      runs = listed;
      problem = null;
    } catch (error) {
      problem = explain(error);
    }
  });
  $effect(() => {
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  });

  const change = (call: Promise<unknown>) =>
    call.then(refresh, (error) => (problem = explain(error)));

  function open(run: Run) {
    playground.openRun(run);
    onclose();
  }

  function remove(id: string) {
    change(api.delete(id).then(() => playground.player.forget(id)));
  }

  const toggle = (id: string) =>
    (picked = picked!.includes(id) ? picked!.filter((each) => each !== id) : [...picked!, id]);

  const clear = () => change(api.clearLeftovers(runsOnShowInAnyTab()));
</script>

{#if problem}<p class="note bad" role="alert">{problem}</p>{/if}
{#if !runs}
  <p>{problem ? "" : text.loading}</p>
{:else if runs.length === 0}
  {#if !picked}<p class="nothing">{leftover ? words.noLeftovers : words.empty}</p>{/if}
{:else}
  {#if leftover && !picked}
    <div class="actions"><DeleteButton about={words.clear} onconfirm={clear} /></div>
  {/if}
  <table class="sheet figure">
    <thead>
      <tr>
        {#each Object.values(words.columns) as title (title)}<th>
            {title}
          </th>{/each}
        <td colspan="2"></td>
      </tr>
    </thead>
    <tbody>
      {#each runs as run (run.id)}
        {#if run.status === "damaged"}
          <DamagedRow
            item={run}
            columns={6}
            about={words.delete}
            onconfirm={() => remove(run.id)}
          />
        {:else}
          {const data = $derived(playground.tables.titleOf(run.spec.data.name))}
          <tr class={{ shown: run.id === playground.player.live?.run.id }}>
            <td>
              <div class="name">
                {#if picked}
                  <input
                    type="checkbox"
                    aria-label={words.pick}
                    checked={picked.includes(run.id)}
                    onchange={() => toggle(run.id)}
                  />
                {/if}
                <input
                  class="box"
                  aria-label={words.rename.label}
                  title={words.rename.hint}
                  maxlength="200"
                  placeholder={data}
                  value={run.name}
                  onchange={(event) => change(api.rename(run.id, event.currentTarget.value))}
                />
              </div>
            </td>
            <td>
              {[data, hiddenWidths(run.spec.layers).join("-")].filter(Boolean).join(" · ")}
              <div class="caption">{text.network.parameters(run.parameters)}</div>
            </td>
            <td>
              {text.player.status[run.status]}
              <div class="caption">{words.epochs(run.epoch)}</div>
            </td>
            <td>
              {!run.test ? "–" : isUpload(run.spec.data) ? words.hidden : scoreText(run.test)}
            </td>
            <td>
              {when(run.created)}
              {#if run.owner !== playground.player.member}<div class="caption">
                  {words.ofAMember}
                </div>{/if}
            </td>
            <td>
              <button class="button link" title={words.open.hint} onclick={() => open(run)}>
                {words.open.label}
              </button>
            </td>
            <td class="bin">
              <DeleteButton about={words.delete} bare onconfirm={() => remove(run.id)} />
            </td>
          </tr>
        {/if}
      {/each}
    </tbody>
  </table>
  {#if runs.length >= limit}
    <button class="button link" onclick={() => ((limit += PAGE), refresh())}>
      {words.older}
    </button>
  {/if}
{/if}

<style>
  td .caption {
    white-space: nowrap;
  }
  .nothing {
    padding: 18px;
  }
  td {
    word-break: keep-all;
  }
  .shown {
    background: var(--ground);
  }
  .name {
    display: flex;
    gap: 8px;
  }
  .box {
    width: 100%;
    min-width: 90px;
  }
  .actions {
    display: flex;
    justify-content: end;
  }
</style>
