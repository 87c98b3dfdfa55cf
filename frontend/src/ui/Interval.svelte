<!-- A value and its interval, on one scale with the others that it is among. -->
<script lang="ts">
  interface Props {
    value: number;
    low: number;
    high: number;
    among: { low: number; high: number }[];
    colour: string;
  }
  let { value, low, high, among, colour }: Props = $props();

  const least = $derived(Math.min(...among.map(({ low }) => low)));
  const most = $derived(Math.max(...among.map(({ high }) => high)));
  const at = (x: number) => `${4 + (92 * (x - least)) / (most - least || 1)}%`;
</script>

<svg style:color={colour} aria-hidden="true">
  <line class="track" x1="0" x2="100%" y1="8" y2="8" />
  <line x1={at(low)} x2={at(high)} y1="8" y2="8" />
  <circle cx={at(value)} cy="8" r="4" />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    height: 16px;
    fill: currentColor;
  }
  line {
    stroke: currentColor;
    stroke-width: 8;
    stroke-linecap: round;
    opacity: 0.3;
  }
  .track {
    stroke: var(--line);
    stroke-width: 1;
    opacity: 1;
  }
</style>
