<script lang="ts">
  import { theme } from "../state/theme.svelte";
  import { text } from "../text";
  import Button from "./Button.svelte";

  let { name, subject }: { name: string; subject: () => HTMLElement } = $props();

  async function save() {
    const { toPng } = await import("html-to-image");
    const href = await toPng(subject(), {
      pixelRatio: 2,
      backgroundColor: theme.read("--paper"),
      skipFonts: true,
      filter: (node) => !node.dataset?.notInImage,
    });
    Object.assign(document.createElement("a"), { href, download: `mlplab-${name}.png` }).click();
  }
</script>

<span data-not-in-image="true">
  <Button about={text.saveImage(name)} icon="download" bare small onclick={save} />
</span>

<style>
  span {
    display: flex;
  }
</style>
