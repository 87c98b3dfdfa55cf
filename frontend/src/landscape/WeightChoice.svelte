<!-- One weight, as in `0.weight[3,1]`: its tensor, and its place in that. -->
<script lang="ts">
  import type { Landscape } from "../api/types";
  import { text } from "../text";
  import { partsOf, weightName } from "./weights";

  interface Props {
    axis: "x" | "y";
    name: string;
    tensors: Landscape["tensors"];
    onchange: (name: string) => void;
  }
  let { axis, name, tensors, onchange }: Props = $props();

  const words = text.landscape;
  const { tensor, index } = $derived(partsOf(name));
  const shapeOf = (tensor: string) => tensors.find((each) => each.name === tensor)?.shape ?? [];

  function setIndex(box: HTMLInputElement, at: number) {
    const chosen = weightName(tensor, shapeOf(tensor), index.with(at, box.valueAsNumber));
    box.valueAsNumber = partsOf(chosen).index[at];
    onchange(chosen);
  }
</script>

<div role="group" aria-label={words.axes[axis]}>
  <span aria-hidden="true">{axis === "x" ? "→" : "↑"}</span>
  <select
    class="box"
    aria-label={words.tensor}
    value={tensor}
    onchange={({ currentTarget: { value } }) => onchange(weightName(value, shapeOf(value), index))}
  >
    {#each tensors as each (each.name)}<option>{each.name}</option>{/each}
  </select>
  {#each shapeOf(tensor) as length, at (at)}
    <input
      class="box figure"
      type="number"
      aria-label={words.index(at + 1)}
      title={words.indexRange(length - 1)}
      min="0"
      max={length - 1}
      value={index[at]}
      onchange={({ currentTarget }) => setIndex(currentTarget, at)}
    />
  {/each}
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 3px;
  }
  input {
    width: 50px;
    padding-right: 0;
  }
</style>
