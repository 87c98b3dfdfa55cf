<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text, translate } from "../text";
  import { figure } from "../text/format";
  import Button from "../ui/Button.svelte";
  import Icon from "../ui/Icon.svelte";

  const playground = usePlayground();
  const { doctor, player } = playground;
  const words = text.doctor;
  const { findings, finding, proof, remark } = $derived(doctor);

  $effect(() => {
    void [player.live?.epoch, player.live?.run];
    doctor.refresh();
  });

  const loss = (value: number) => (value === Infinity ? "∞" : figure(value));
  const quiet = $derived.by(() => {
    if (!findings) return words.waiting;
    return playground.canGoOn ? words.nothingYet : words.healthy;
  });
</script>

<aside class={{ ill: finding || remark }} aria-label={words.title}>
  <Icon name="pulse" size={18} />
  <div aria-live="polite">
    {#if proof}
      <p class="proof">
        {(proof.after < proof.before ? words.helped : words.didNotHelp)(
          loss(proof.before),
          loss(proof.after),
        )}
      </p>
    {/if}
    {#if finding}
      <p><b>{words.codes[finding.code]}</b> {translate(finding.message_coded)}</p>
      <p class="cure">{words.cure(translate(finding.cure_coded))}</p>
    {/if}
    {#if remark || !(finding || proof)}
      <p><b>{words.title}</b> {remark ? translate(remark) : quiet}</p>
    {/if}
  </div>
  {#if finding}
    {#if findings!.length > 1}
      <button
        class="button figure"
        title={words.next}
        onclick={() => (doctor.index = (doctor.index + 1) % findings!.length)}
      >
        {findings!.indexOf(finding) + 1} / {findings!.length} ›
      </button>
    {/if}
    <Button about={words.tryFix} icon="play" primary onclick={() => doctor.tryFix(finding)} />
  {/if}
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    align-items: center;
    gap: 10px;
    min-height: 32px;
    padding: 5px 8px 5px 10px;
    border-radius: 10px;
    background: var(--ground);
    color: var(--soft-ink);
  }
  .ill {
    background: var(--warn-wash);
    color: var(--warn);
  }
  div {
    flex: 1;
  }
  b {
    margin-right: 6px;
  }
  .cure,
  .proof {
    color: var(--ink);
  }
</style>
