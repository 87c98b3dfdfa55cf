<!-- A sweep's name, the network that it trains, and the values that it tries. -->
<script lang="ts">
  import { api } from "../api/client";
  import type { Spec, Sweep } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { useFirstRun } from "./first-run.svelte";
  import { groupName, networkText, variedText } from "./naming";

  let { sweep }: { sweep: Sweep } = $props();

  const { comparer } = usePlayground();
  const words = text.compare;
  const first = useFirstRun(() => sweep);

  // Derived, so that a fresh answer with the same name leaves what is being typed alone.
  const name = $derived(sweep.name ?? "");
  const paths = $derived(Object.keys(sweep.groups[0].values));
  const variesNetwork = $derived(paths.some((path) => /^(width|depth|activ|layers)/.test(path)));

  function trainingText({ train }: Spec) {
    const keys = ["optimizer", "lr", "batch_size", "epochs"] as const;
    const shared = keys.filter((key) => !paths.includes(`train.${key}`));
    return (
      shared.length &&
      groupName(Object.fromEntries(shared.map((key) => [`train.${key}`, train[key]])))
    );
  }

  const rename = (typed: string) => comparer.action.run(() => api.renameSweep(sweep.id, typed));
</script>

<div>
  <input
    class="box"
    aria-label={words.name.label}
    title={words.name.hint}
    placeholder={words.name.hint}
    maxlength="200"
    value={name}
    onchange={(event) => rename(event.currentTarget.value)}
  />
  <ul class="caption" data-testid="sweep-about">
    {#each variedText(sweep, first.known) as phrase, index (index)}
      <li class="varied">{phrase}</li>
    {/each}
    {#if first.spec}
      <li>
        {words.changes.within(
          variesNetwork ? words.firstNetwork : text.network.title,
          networkText(first.spec.layers),
        )}
      </li>
      {#if trainingText(first.spec)}<li>{trainingText(first.spec)}</li>{/if}
    {/if}
  </ul>
</div>

<style>
  div,
  ul {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 12px;
  }
  div {
    margin-bottom: 8px;
  }
  input {
    flex: 0 1 220px;
  }
  ul {
    flex: 1 1 300px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .varied {
    padding: 1px 7px;
    border-radius: 6px;
    background: var(--accent-wash);
    color: var(--ink);
  }
</style>
