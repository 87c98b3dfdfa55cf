<!-- What the changes by hand have done, and the ways on from there. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { panes } from "../state/panes.svelte";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { figure, percent } from "../text/format";
  import Button from "../ui/Button.svelte";
  import Failure from "../ui/Failure.svelte";

  const playground = usePlayground();
  const { handEdits, player } = playground;
  const { viewer } = player;
  const words = text.byHand;

  const hasChanges = $derived(handEdits.hasChanges);
  const epoch = $derived(viewer.scene?.epoch);
  const run = $derived(player.live?.run);
  $effect(() => {
    void [hasChanges, epoch, run];
    untrack(handEdits.fetchBase);
  });

  const scores = $derived(viewer.scene?.effect);
  const loss = (value: number | null) => (value === null ? "∞" : figure(value));
</script>

{#if viewer.isAltered}
  <aside aria-label={words.title}>
    <p class="figure" role="status">
      <b>{words.summary(viewer.changes.length, viewer.silenced.length)}</b>
      {#if scores}
        {const { before, after } = $derived(scores)}
        <span>{words.loss(loss(before.loss), loss(after.loss))}</span>
        {#if after.accuracy !== null}<span>
            {words.accuracy(percent(before.accuracy!), percent(after.accuracy))}
          </span>{/if}
      {/if}
      {#if hasChanges && !playground.inspection.can_hold_weights}<span>{words.tooLarge}</span>{/if}
      {#if panes.network === "landscape" || panes.network === "health"}<b>
          {words.notInThisView}
        </b>{/if}
      <Failure attempts={handEdits.attempts} inline />
    </p>
    {#if handEdits.asSpec}
      <Button about={words.trainOn} icon="play" small onclick={playground.play} />
      <Button about={words.keep} icon="lock" small onclick={playground.keepHandEdits} />
    {/if}
    <Button about={words.discard} icon="undo" small onclick={handEdits.discard} />
  </aside>
{:else if playground.spec.weights && !playground.lessonProgress.lesson}
  <aside aria-label={words.title}>
    <p>{words.startsFromThem}</p>
    <Button
      about={words.forget}
      icon="close"
      small
      onclick={() => playground.edit({ weights: undefined })}
    />
  </aside>
{/if}

<style>
  aside {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 8px;
    padding: 2px 4px 2px 10px;
    border-radius: 8px;
    background: var(--accent-wash);
    font-size: 12px;
  }
  p {
    flex: 1 1 240px;
  }
  b {
    font-weight: 600;
  }
  aside :global(.button.small) {
    color: var(--accent);
  }
</style>
