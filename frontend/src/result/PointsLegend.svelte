<!-- What the looks of a `PointsView`'s points mean. -->
<script lang="ts">
  import type { Points } from "../api/types";
  import { text } from "../text";

  let { points }: { points: Points } = $props();

  const { train, val } = text.result;
  const test = text.data.testPoints;
</script>

<span title={train.hint}><i class="solid"></i>{train.label}</span>
<span title={val.hint}><i></i>{val.short}</span>
{#if points.test.targets.length}
  <span title={test.hint}><i class="diamond"></i>{test.label}</span>
{/if}

<style>
  span {
    white-space: nowrap;
  }
  i {
    display: inline-block;
    width: 8px;
    height: 8px;
    margin-right: 4px;
    border: 1.5px solid;
    border-radius: 50%;
  }
  .solid {
    background: currentColor;
  }
  .diamond {
    border-radius: 0;
    rotate: 45deg;
    scale: 0.85;
  }
</style>
