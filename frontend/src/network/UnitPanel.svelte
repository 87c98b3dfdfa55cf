<!-- One unit opened: what it does after each layer of its column, and the weights that lead to it. -->
<script lang="ts">
  import UnitWorking from "../example/UnitWorking.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Field from "../ui/Field.svelte";
  import Switch from "../ui/Switch.svelte";
  import { isDense, stepsOf } from "./columns";
  import { useDrawing, type Placed } from "./drawing.svelte";
  import { useEditor } from "./editor.svelte";
  import { columnTitle, typeAt } from "./names";
  import { unitName } from "./unit-facts";
  import UnitPicture from "./UnitPicture.svelte";
  import UnitWeights from "./UnitWeights.svelte";

  let { column }: { column: Placed } = $props();

  const editor = useEditor();
  const drawing = useDrawing();
  const { playground } = editor;
  const { handEdits, walkthrough: walk } = playground;
  const words = text.inside;

  const unit = $derived(editor.opened!.unit);
  const silenced = $derived({ layer: stepsOf(column).at(-1)!, unit });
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

  const next = $derived.by(() => {
    const after = drawing.columns.slice(column.first + 1).find((each) => stepsOf(each).length);
    return after && drawing.sceneOf(after, stepsOf(after)[0]);
  });

  function close() {
    document
      .querySelector<HTMLElement>(`[data-lane="${column.key}"] [data-unit="${unit}"]`)
      ?.focus();
    editor.opened = null;
  }
</script>

<svelte:window
  onkeydown={({ key }) =>
    key === "Escape" && !document.querySelector("dialog, :popover-open") && close()}
/>

{#if unit < column.units && stepsOf(column).length}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <section
    class={column.left + column.width / 2 > drawing.width / 2 ? "left" : "right"}
    aria-label={title}
    tabindex="0"
    data-floats
    {@attach (panel) => void (unit >= 0 && panel.focus({ preventScroll: true }))}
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
    <div class="steps" hidden={Boolean(walk.answer)}>
      {#each steps as { key, scene, index, label } (key)}
        <div class={{ wide: scene.tiles.kind === "profile" }} title={words.tiles[scene.tiles.kind]}>
          <span class="caption">{label}</span>
          <UnitPicture tiles={scene.tiles} {index} />
        </div>
      {/each}
    </div>
    {#if column.kind !== "output"}
      <Field about={text.byHand.silence}>
        <Switch
          about={text.byHand.silence}
          on={handEdits.isSilenced(silenced)}
          onchange={(on) => (walk.close(), handEdits.silence(silenced, on))}
        />
      </Field>
    {/if}
    {#if isDense(column) && playground.isCurrent}
      {#key `${column.key} ${unit}`}
        <UnitWeights key={column.key} {sourceKey} scene={drawing.sceneOf(column, column.key)} />
      {/key}
    {/if}
    {#if walk.answer}<UnitWorking answer={walk.answer} keys={stepsOf(column)} {unit} {next} />{/if}
  </section>
{/if}

<style>
  section {
    position: absolute;
    top: 4px;
    z-index: 5;
    display: grid;
    grid-template-columns: 100%;
    gap: 4px;
    width: min(330px, 100% - 8px);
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
  .steps:not([hidden]) {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  .steps div {
    flex: 1 0 70px;
    max-width: 96px;
  }
  .steps .wide {
    flex-basis: 100%;
    max-width: none;
  }
</style>
