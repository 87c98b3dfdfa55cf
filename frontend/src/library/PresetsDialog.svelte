<script lang="ts">
  import { api } from "../api/client";
  import type { Preset, PresetName } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Dialog from "../ui/Dialog.svelte";
  import Load from "../ui/Load.svelte";

  let { onclose }: { onclose: () => void } = $props();

  const playground = usePlayground();
  const words = text.presets;

  /** The server lists the presets in order. Each of these opens a group. */
  const OPENERS: Partial<Record<PresetName, string>> = {
    mnist_classic: words.groups.classics,
    task_regression: words.groups.tasks,
    fast_rate_plain: words.groups.blocks,
    overfitting: words.groups.overfitting,
    underfitting: words.groups.underfitting,
    vanishing: words.groups.gradients,
  };

  function grouped(presets: Preset[]) {
    const groups: Preset[][] = [];
    for (const preset of presets) {
      if (preset.name in OPENERS) groups.push([]);
      groups.at(-1)!.push(preset);
    }
    return groups;
  }

  function choose({ spec }: Preset) {
    playground.choose(spec);
    onclose();
  }
</script>

<Dialog title={text.header.presets.label} {onclose}>
  <Load request={api.presets}>
    {#snippet children(presets)}
      <div class="groups">
        {#each grouped(presets) as group (group[0].name)}
          <section>
            <h3>{OPENERS[group[0].name]}</h3>
            {#each group as preset (preset.name)}
              <button class="entry" onclick={() => choose(preset)}>
                <b>{words.each[preset.name].label}</b>
                <span>{words.each[preset.name].hint}</span>
              </button>
            {/each}
          </section>
        {/each}
      </div>
      <p class="caption">{words.validation}</p>
    {/snippet}
  </Load>
</Dialog>

<style>
  .groups {
    columns: 300px;
  }
  section {
    padding-bottom: 14px;
    break-inside: avoid;
  }
  h3 {
    margin-bottom: 3px;
    padding-bottom: 4px;
    border-bottom: 1px solid var(--line);
    color: var(--accent);
    font-size: 12px;
    font-weight: 600;
  }
</style>
