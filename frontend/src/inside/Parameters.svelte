<script lang="ts">
  import TensorValues from "../by-hand/TensorValues.svelte";
  import { hueOf } from "../network/layer-types";
  import { keyOfPath } from "../network/layers";
  import { nameAt, typeAt } from "../network/names";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { count } from "../text/format";
  import Icon from "../ui/Icon.svelte";

  const playground = usePlayground();
  const words = text.parameters;
  const { spec, tensors, parameters } = $derived(playground.inspection);
  let opened = $state<string | null>(null);
</script>

<div class="fitted">
  <table class="sheet figure">
    <thead>
      <tr>
        <th>{words.layer}</th>
        <th class="name" title={words.name.hint}>{words.name.label}</th>
        <th title={words.shape.hint}>{words.shape.label}</th>
        <th class="number">{words.count}</th>
        <td class="share"></td>
      </tr>
    </thead>
    <tbody>
      {#each tensors as { name, shape, path } (name)}
        {const key = $derived(keyOfPath(path))}
        {const size = $derived(shape.reduce((product, length) => product * length))}
        <tr style:color={hueOf(typeAt(spec.layers, key))}>
          <th scope="row">{nameAt(spec.layers, key)}</th>
          <td class="name">
            <button
              title={words.values}
              aria-expanded={opened === name}
              onclick={() => (opened = opened === name ? null : name)}
            >
              <Icon name={opened === name ? "down" : "right"} size={13} /><code>{name}</code>
            </button>
          </td>
          <td><code>[{shape.join(", ")}]</code></td>
          <td class="number"><code>{count(size)}</code></td>
          <td class="share"><div style:width="{(100 * size) / parameters}%"></div></td>
        </tr>
        {#if opened === name && playground.isCurrent}
          <tr><td class="values" colspan="5"><TensorValues tensor={name} {shape} /></td></tr>
        {:else if opened === name}
          <tr><td class="values caption" colspan="5">{text.byHand.untrained}</td></tr>
        {/if}
      {/each}
    </tbody>
    <tfoot>
      <tr>
        <th scope="row" colspan="3">{words.total}</th><td class="number">
          <code>{count(parameters)}</code>
        </td><td class="share"></td>
      </tr>
    </tfoot>
  </table>
</div>

<style>
  .fitted {
    container-type: inline-size;
  }
  code {
    color: var(--ink);
    font: 12px var(--mono);
  }
  button {
    display: flex;
    align-items: center;
    min-height: 22px;
  }
  .values {
    grid-column: 1 / -1;
  }
  .number {
    text-align: end;
  }
  .share {
    width: 28%;
  }
  .share div {
    min-width: 2px;
    height: 8px;
    border-radius: 4px;
    background: currentColor;
    opacity: 0.6;
  }
  @container (max-width: 520px) {
    /* A tensor's name goes under its layer's. */
    tr {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto 76px;
      align-items: center;
      column-gap: 8px;
      padding-block: 4px;
      border-bottom: 1px solid var(--line);
    }
    tr > :is(th, td) {
      padding: 0;
      border: 0;
    }
    .name {
      grid-area: 2 / 1 / auto / -1;
      overflow-wrap: anywhere;
    }
    .number {
      grid-column: 3;
    }
    .share {
      display: none;
    }
  }
</style>
