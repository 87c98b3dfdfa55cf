<script lang="ts">
  import CurveIcon from "../network/CurveIcon.svelte";
  import UnitPicture from "../network/UnitPicture.svelte";
  import { hover } from "../state/hover.svelte";

  const OFFSET = 22;

  const detail = $derived(hover.describe?.());
  let width = $state(0);
  let height = $state(0);
  const left = $derived(
    hover.at.x + OFFSET + width > innerWidth
      ? Math.max(8, hover.at.x - OFFSET - width)
      : hover.at.x + OFFSET,
  );
  const wanted = $derived(hover.at.y + (detail?.isPatient ? OFFSET : -height / 2));
  const top = $derived(Math.max(8, Math.min(wanted, innerHeight - height - 8)));
</script>

{#if detail}
  <div
    class={["card figure", { patient: detail.isPatient }]}
    popover="manual"
    {@attach (card) => card.showPopover()}
    role="tooltip"
    bind:offsetWidth={width}
    bind:offsetHeight={height}
    style:left="{left}px"
    style:top="{top}px"
  >
    <b>{detail.title}</b>
    {#if detail.picture}<div class="picture"><UnitPicture {...detail.picture} /></div>{/if}
    {#each detail.lines as line, index (index)}<span>{line}</span>{/each}
    {#if detail.notation}
      {const { formula, torch, curve } = $derived(detail.notation)}
      <div class="notation">
        {#if curve}<div class="curve"><CurveIcon name={curve} /></div>{/if}
        <div>
          {#if formula}<i>{formula}</i>{/if}{#if torch}<code>{torch}</code>{/if}
        </div>
      </div>
    {/if}
  </div>
{/if}

<style>
  .card {
    position: fixed;
    inset: auto;
    margin: 0;
    color: inherit;
    display: grid;
    gap: 2px;
    width: max-content;
    max-width: 232px;
    padding: 8px 12px 10px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--paper);
    box-shadow: var(--shadow);
    pointer-events: none;
  }
  .picture {
    width: 206px;
    margin: 4px 0;
  }
  b {
    font-weight: 600;
  }
  span {
    color: var(--soft-ink);
    font-size: 12px;
  }
  .patient {
    max-width: 310px;
    animation: wait 0.45s step-end;
  }
  @keyframes wait {
    from {
      opacity: 0;
    }
  }
  .notation {
    display: flex;
    align-items: center;
    gap: 10px;
    margin-top: 4px;
  }
  .curve {
    flex: none;
    width: 52px;
    height: 52px;
    color: var(--activation);
  }
  i {
    display: block;
    font:
      italic 15px/1.5 "STIX Two Text",
      Cambria,
      "DejaVu Serif",
      serif;
  }
  code {
    color: var(--accent);
    font: 12px var(--mono);
  }
</style>
