<!-- What the colours of the picture mean. -->
<script lang="ts">
  import { css, signColour } from "../result/colours";
  import { text } from "../text";

  const words = text.network.scale;
  const [negative, positive] = [-1, 1].map((sign) => css(signColour(sign)));
</script>

<div class="caption" role="img" aria-label={words.hint} title={words.hint}>
  <i style:background="linear-gradient(to right, {negative}, var(--paper), {positive})"></i>
  <span>{words.negative}</span><span>0</span><span>{words.positive}</span>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr auto 1fr;
    gap: 1px 10px;
    min-width: 120px;
    font-size: 10px;
    line-height: 1.2;
  }
  i {
    grid-column: 1 / -1;
    height: 8px;
    border-radius: 4px;
  }
  span:last-child {
    text-align: end;
  }
</style>
