<!-- A value over the epochs, between fixed bounds so that the layers can be compared. -->
<script lang="ts">
  interface Props {
    /** Both from 0 to 1. */
    points: [x: number, y: number][];
    marker: number;
  }
  let { points, marker }: Props = $props();

  const line = $derived(points.map(([x, y]) => `${100 * x},${28 - 26 * y}`).join(" "));
</script>

<svg viewBox="0 0 100 30" preserveAspectRatio="none" aria-hidden="true">
  <polygon points="0,30 {line} {100 * points.at(-1)![0]},30" fill="currentColor" opacity="0.12" />
  <polyline
    points={line}
    fill="none"
    stroke="currentColor"
    stroke-width="1.5"
    vector-effect="non-scaling-stroke"
  />
  <path
    d="M{100 * marker} 0V30"
    stroke="currentColor"
    opacity="0.5"
    vector-effect="non-scaling-stroke"
  />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    height: 36px;
  }
</style>
