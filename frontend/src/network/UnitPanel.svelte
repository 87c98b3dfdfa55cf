<!-- One unit opened: what it does after each layer of its column, and the weights that lead to it. -->
<script lang="ts">
  import { css, signColour } from "../result/colours";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import { stepsOf } from "./columns";
  import { useDrawing, type Placed } from "./drawing.svelte";
  import { useEditor } from "./editor.svelte";
  import { columnTitle, typeAt } from "./names";
  import { unitName } from "./unit-facts";
  import UnitPicture from "./UnitPicture.svelte";

  let { column }: { column: Placed } = $props();

  const editor = useEditor();
  const drawing = useDrawing();
  const { playground } = editor;
  const words = text.inside;

  const { unit, source } = $derived(editor.opened!);
  const title = $derived(
    `${columnTitle(column, drawing.columns)} · ${unitName(column.key, unit, playground.inspection)}`,
  );
  const steps = $derived(
    stepsOf(column).flatMap((key) => {
      const scene = drawing.sceneOf(column, key);
      const type = key === "input" ? undefined : typeAt(playground.spec.layers, key);
      // Dropout is off in these pictures.
      if (!scene?.units.includes(unit) || type === "dropout") return [];
      return [
        {
          key,
          scene,
          index: scene.units.indexOf(unit),
          label: type && text.network.layers[type].label,
        },
      ];
    }),
  );
  const sourceKey = $derived(
    drawing.columns.slice(0, column.first).findLast((each) => stepsOf(each).length)?.key ?? "",
  );

  function close() {
    document
      .querySelector<HTMLElement>(`[data-lane="${column.key}"] [data-unit="${unit}"]`)
      ?.focus();
    editor.opened = null;
  }
</script>

{#if steps.length}
  {const [{ scene, index }] = $derived(steps)}
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions, a11y_no_noninteractive_tabindex (it scrolls) -->
  <section
    class={column.left + column.width / 2 > drawing.width / 2 ? "left" : "right"}
    aria-label={title}
    tabindex="0"
    data-floats
    onkeydown={(event) => event.key === "Escape" && close()}
    {@attach (panel) => void (editor.opened && panel.focus({ preventScroll: true }))}
  >
    <header>
      <b>{title}</b>
      <Button
        about={{ label: text.close, hint: text.close }}
        icon="close"
        bare
        small
        onclick={close}
      />
    </header>
    <div class="steps">
      {#each steps as { key, scene, index, label } (key)}
        <div class={{ wide: scene.tiles.kind === "profile" }} title={words.tiles[scene.tiles.kind]}>
          <span class="caption">{label}</span>
          <UnitPicture tiles={scene.tiles} {index} />
        </div>
      {/each}
    </div>
    {#if scene.weights}
      {const weights = $derived(scene.weights[index])}
      {const largest = $derived(Math.max(...weights.map(Math.abs)))}
      <table class="figure">
        <tbody>
          {#each scene.sources! as from, at (from)}
            <tr
              class={{ asked: from === source }}
              {@attach (row) => void (from === source && row.scrollIntoView({ block: "nearest" }))}
            >
              <th scope="row">{unitName(sourceKey, from, playground.inspection)}</th>
              <td>
                <i
                  style:background={css(signColour(weights[at]))}
                  style:width="{(100 * Math.abs(weights[at])) / largest}%"
                ></i>
              </td>
              <td>{weights[at].toPrecision(6)}</td>
            </tr>
          {/each}
          {#if scene.biases}
            <tr>
              <th scope="row">{text.network.bias.label}</th><td></td><td>
                {scene.biases[index].toPrecision(6)}
              </td>
            </tr>
          {/if}
        </tbody>
      </table>
    {/if}
  </section>
{/if}

<style>
  section {
    position: absolute;
    top: 4px;
    z-index: 5;
    display: grid;
    gap: 6px;
    width: min(270px, 100% - 8px);
    max-height: calc(100% - 8px);
    padding: 6px 10px 10px;
    overflow-y: auto;
    border-radius: 12px;
    background: var(--paper);
    box-shadow: var(--shadow);
  }
  .left {
    left: 4px;
  }
  .right {
    right: 4px;
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  .steps {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  .steps div {
    flex: 1 0 70px;
    max-width: 120px;
  }
  .steps .wide {
    flex-basis: 100%;
    max-width: none;
  }
  table {
    font-size: 12px;
    border-collapse: collapse;
  }
  th {
    font-weight: 400;
    text-align: start;
    overflow-wrap: anywhere;
  }
  td {
    width: 30%;
    text-align: end;
  }
  i {
    display: block;
    height: 6px;
    border-radius: 3px;
  }
  .asked {
    background: var(--accent-wash);
  }
</style>
