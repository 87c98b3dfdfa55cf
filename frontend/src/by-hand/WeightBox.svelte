<!-- One weight or bias, to type and, with `reach`, to drag. -->
<script lang="ts">
  import { css, signColour } from "../result/colours";
  import { usePlayground } from "../state/playground.svelte";
  import type { WeightPlace } from "./hand-edits.svelte";

  interface Props {
    place: WeightPlace;
    /** In the run. */
    value: number;
    /** How far to each side of 0 the slider goes. */
    reach?: number;
    digits?: number;
    onfocus?: () => void;
  }
  let { place, value, reach, digits = 6, onfocus }: Props = $props();

  const LARGEST = 1e12;

  const playground = usePlayground();
  const { handEdits } = playground;
  /** While the box has the focus, a run that trains must not write over what is typed. */
  let held = $state<number | null>(null);
  const changed = $derived(handEdits.valueAt(place));
  const shown = $derived(+(changed ?? value).toPrecision(digits));
  const name = $derived(`${place.tensor}[${place.index.join(", ")}]`);
  const disabled = $derived(!handEdits.isPossible);

  function commit({ currentTarget: box }: { currentTarget: HTMLInputElement }) {
    if (box.reportValidity()) handEdits.set(place, box.valueAsNumber);
  }
</script>

{#if reach}
  <input
    type="range"
    aria-label={name}
    min={-reach}
    max={reach}
    step={reach / 200}
    value={shown}
    style:color={css(signColour(shown))}
    {disabled}
    {onfocus}
    oninput={commit}
  />
{/if}
<input
  class={["figure", { changed: changed !== undefined }]}
  type="number"
  aria-label={name}
  title={name}
  step="any"
  min={-LARGEST}
  max={LARGEST}
  required
  value={held ?? shown}
  {disabled}
  onfocus={() => ((held = shown), playground.hold(), onfocus?.())}
  onchange={commit}
  onblur={(event) => ((held = null), (event.currentTarget.value = String(shown)))}
/>

<style>
  input {
    width: 100%;
    min-width: 0;
    margin: 0;
  }
  [type="range"] {
    height: 22px;
    background:
      linear-gradient(var(--wire) 0 0) center / 1px 10px no-repeat,
      linear-gradient(var(--line) 0 0) center / 100% 3px no-repeat;
    cursor: ew-resize;
    appearance: none;
  }
  ::-webkit-slider-thumb {
    width: 14px;
    height: 14px;
    border-radius: 50%;
    background: currentColor;
    appearance: none;
  }
  ::-moz-range-thumb {
    border: 0;
    border-radius: 50%;
    background: currentColor;
  }
  [type="number"] {
    height: 22px;
    padding: 0 3px;
    border: 1px solid var(--line);
    border-radius: 5px;
    background: none;
    text-align: end;
    appearance: textfield;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
  .changed {
    border-color: var(--accent);
    font-weight: 600;
  }
</style>
