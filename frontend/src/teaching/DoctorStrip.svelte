<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text, translate } from "../text";
  import { figure } from "../text/format";
  import Button from "../ui/Button.svelte";
  import Failure from "../ui/Failure.svelte";
  import Icon from "../ui/Icon.svelte";

  const playground = usePlayground();
  const { doctor, player } = playground;
  const words = text.doctor;
  const { findings, finding, proof, remark } = $derived(doctor);

  $effect(() => {
    void [player.live?.epoch, player.live?.run, player.live?.isCutOff];
    doctor.refresh();
  });

  const loss = (value: number) => (value === Infinity ? "∞" : figure(value));
  const quiet = $derived.by(() => {
    if (!findings) return words.waiting;
    return playground.canGoOn ? words.nothingYet : words.healthy;
  });
</script>

<aside class={{ ill: finding || remark }} aria-label={words.title}>
  <div class="said">
    <Icon name="pulse" size={18} />
    <p aria-live="polite">
      {#if proof}
        <span class="proof">
          {(proof.after < proof.before ? words.helped : words.didNotHelp)(
            loss(proof.before),
            loss(proof.after),
          )}
        </span>
      {/if}
      {#if finding}
        <b>{words.codes[finding.code]}</b>
        {translate(finding.message_coded)}
        <span class="cure">{words.cure(translate(finding.cure_coded))}</span>
      {/if}
      {#if doctor.hasFailed}
        <b>{words.title}</b> <Failure attempts={doctor.attempts} inline />
      {:else if remark || !(finding || proof)}
        <b>{words.title}</b> {remark ? translate(remark) : quiet}
      {/if}
    </p>
  </div>
  {#if finding}
    <div class="buttons">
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
    </div>
  {/if}
</aside>

<style>
  /* Room for the button or two lines, so that a finding does not shift the page. */
  aside {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 10px;
    min-height: 38px;
    padding: 1px 4px 1px 10px;
    border-radius: 10px;
    background: var(--ground);
    color: var(--soft-ink);
  }
  .ill {
    background: var(--warn-wash);
    color: var(--warn);
  }
  div {
    display: flex;
    align-items: center;
    gap: 10px;
  }
  .said {
    flex: 1 1 340px;
    margin-block: 2px;
    line-height: 16px;
    overflow-wrap: anywhere;
  }
  .buttons {
    margin: 3px 0 3px auto;
  }
  b {
    margin-right: 6px;
  }
  .cure,
  .proof {
    color: var(--ink);
  }
</style>
