<script lang="ts" module>
  export interface NumberRules {
    min?: number;
    max?: number;
    whole?: boolean;
    /** Shown for null. With it, the box may be left blank. */
    blank?: string;
    /** The values that the two buttons step through. Any other can be typed. */
    ladder?: number[];
    /** Leave the two buttons out. The arrow keys still step. */
    plain?: boolean;
  }
</script>

<script lang="ts" generics="Value extends number | null">
  import { text } from "../text";
  import type { Described } from "../text/described";
  import Icon from "./Icon.svelte";
  import { titled } from "./titled";

  interface Props extends NumberRules {
    about: Described;
    value: Value;
    isRefused?: boolean;
    onchange: (value: Value) => void;
  }
  let {
    about,
    value,
    isRefused = false,
    onchange,
    min = 0,
    max,
    whole = false,
    blank,
    ladder,
    plain = false,
  }: Props = $props();

  const lower = $derived(ladder?.findLast((rung) => rung < (value ?? Infinity)));
  const higher = $derived(ladder?.find((rung) => rung > (value ?? Infinity)));

  function commit({ currentTarget: box }: { currentTarget: HTMLInputElement }) {
    if (box.reportValidity()) onchange((box.value === "" ? null : box.valueAsNumber) as Value);
  }

  function step(event: KeyboardEvent) {
    if (!ladder || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    const rung = event.key === "ArrowUp" ? higher : lower;
    if (rung !== undefined) onchange(rung as Value);
  }
</script>

{#snippet stepper(to: number | undefined, icon: "minus" | "plus", label: string)}
  {#if ladder && !plain}
    <button aria-label={label} disabled={to === undefined} onclick={() => onchange(to as Value)}>
      <Icon name={icon} size={12} />
    </button>
  {/if}
{/snippet}

<div class="box" {@attach titled(about.hint)}>
  {@render stepper(lower, "minus", text.less(about.label))}
  <input
    class="figure"
    type="number"
    aria-label={about.label}
    aria-invalid={isRefused}
    step={whole ? 1 : "any"}
    required={blank === undefined}
    placeholder={blank}
    onchange={commit}
    onkeydown={step}
    onblur={(event) => (event.currentTarget.value = String(value ?? ""))}
    {value}
    {min}
    {max}
  />
  {@render stepper(higher, "plus", text.more(about.label))}
</div>

<style>
  .box {
    display: flex;
    width: 100%;
    height: var(--box-height, 28px);
    padding: 0;
  }
  input {
    width: 100%;
    min-width: 0;
    padding: 0;
    border: 0;
    border-radius: 6px;
    background: none;
    text-align: center;
    appearance: textfield;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
  .box:has(:invalid, [aria-invalid="true"]) {
    border-color: var(--bad);
    color: var(--bad);
  }
  button {
    display: grid;
    flex: 0 0 var(--stepper-width, 24px);
    place-items: center;
    border-radius: 6px;
    color: var(--soft-ink);
  }
  button:hover:not(:disabled) {
    background: var(--accent-wash);
    color: var(--accent);
  }
</style>
