<script lang="ts">
  import type { Run } from "../api/types";
  import { changesBetween } from "../compare/changes";
  import { hiddenWidths } from "../network/widths";
  import { scoreText } from "../result/score";
  import { usePlayground } from "../state/playground.svelte";
  import { isUpload } from "../tables/tables.svelte";
  import { text } from "../text";
  import { when } from "../text/format";
  import Changes from "./Changes.svelte";
  import DeleteButton from "./DeleteButton.svelte";

  interface Props {
    run: Run;
    before?: Run;
    /** With it, the run can be ticked. */
    isPicked?: boolean;
    onpick: (isPicked: boolean) => void;
    onrename: (name: string) => void;
    onopen: () => void;
    ondelete: () => void;
  }
  let { run, before, isPicked, onpick, onrename, onopen, ondelete }: Props = $props();

  const { player, tables } = usePlayground();
  const words = text.runs;

  const titleOf = (name: string) => tables.titleOf(name);
  const isShown = $derived(run.id === player.live?.run.id);
  const network = $derived([titleOf(run.spec.data.name), hiddenWidths(run.spec.layers).join("-")]);
</script>

<tr aria-current={isShown}>
  <td class="which">
    <div class="name">
      {#if isPicked !== undefined}
        <input
          type="checkbox"
          aria-label={words.pick}
          checked={isPicked}
          onchange={(event) => onpick(event.currentTarget.checked)}
        />
      {/if}
      <input
        class="box"
        aria-label={words.rename.label}
        title={run.name ?? words.rename.hint}
        maxlength="200"
        placeholder={words.unnamed}
        value={run.name}
        onchange={(event) => onrename(event.currentTarget.value)}
      />
      {#if isShown}<b>{words.onShow}</b>{/if}
    </div>
    {#if before}<Changes changes={changesBetween(before.spec, run.spec, titleOf)} />{/if}
  </td>
  <td class="network">
    {network.filter(Boolean).join(" · ")}
    <div class="caption">{text.network.parameters(run.parameters)}</div>
  </td>
  <td>
    {text.player.status[run.status]}
    <div class="caption">{words.epochs(run.epoch)}</div>
  </td>
  <td class={["score", { none: !run.test || isUpload(run.spec.data) }]}>
    {!run.test ? "–" : isUpload(run.spec.data) ? words.hidden : scoreText(run.test)}
  </td>
  <td class="when">
    {when(run.created)}
    {#if run.owner !== player.member}<div class="caption">{words.ofAMember}</div>{/if}
  </td>
  <td class="open">
    <button class="button link" title={words.open.hint} onclick={onopen}>{words.open.label}</button>
  </td>
  <td class="bin"><DeleteButton about={words.delete} bare onconfirm={ondelete} /></td>
</tr>

<style>
  [aria-current="true"] {
    background: var(--ground);
  }
  td {
    word-break: keep-all;
  }
  .network {
    overflow-wrap: anywhere;
  }
  .caption {
    white-space: nowrap;
  }
  .name {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .box {
    width: 100%;
    text-overflow: ellipsis;
  }
  b {
    padding: 2px 9px;
    border-radius: 10px;
    background: var(--accent);
    color: var(--paper);
    font-size: 12px;
    font-weight: 600;
    white-space: nowrap;
  }
  @media (min-width: 701px) {
    .which {
      width: 32%;
    }
    .network {
      min-width: 110px;
    }
  }
  @media (max-width: 700px) {
    tr .which {
      margin-bottom: 4px;
    }
    .network {
      flex: 1 1 100px;
    }
    .none {
      display: none;
    }
    .when {
      width: 100%;
      color: var(--soft-ink);
      font-size: 11px;
    }
    .open button {
      padding-inline: 16px;
      background: var(--accent-wash);
    }
  }
</style>
