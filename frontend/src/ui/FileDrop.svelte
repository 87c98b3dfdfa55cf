<script lang="ts">
  import type { Described } from "../text/described";
  import Icon from "./Icon.svelte";

  let { about, onfile }: { about: Described; onfile: (file: File) => void } = $props();

  let isOver = $state(false);

  function drop(event: DragEvent) {
    event.preventDefault();
    event.stopPropagation();
    isOver = false;
    if (event.dataTransfer?.files[0]) onfile(event.dataTransfer.files[0]);
  }

  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (input.files?.[0]) onfile(input.files[0]);
    input.value = ""; // So that the same file can be chosen again, once it is mended.
  }
</script>

<label
  class={{ over: isOver }}
  ondragover={(event) => (event.preventDefault(), (isOver = true))}
  ondragleave={() => (isOver = false)}
  ondrop={drop}
>
  <input type="file" aria-label={about.label} onchange={choose} />
  <Icon name="upload" size={26} />
  <b>{about.label}</b>
  <span class="caption">{about.hint}</span>
</label>

<style>
  label {
    position: relative;
    display: grid;
    place-items: center;
    gap: 4px;
    padding: 28px 16px;
    border: 1.5px dashed var(--wire);
    border-radius: 12px;
    color: var(--accent);
    text-align: center;
    cursor: pointer;
  }
  label:is(:hover, :focus-within, .over) {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  input {
    position: absolute;
    width: 1px;
    opacity: 0;
  }
</style>
