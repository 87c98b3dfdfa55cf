<script lang="ts">
  import { theme } from "../state/theme.svelte";
  import { text } from "../text";
  import Button from "./Button.svelte";

  interface Props {
    name: string;
    subject: () => HTMLElement;
    /** With it, the button shows these words. */
    label?: string;
  }
  let { name, subject, label }: Props = $props();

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

<Button
  about={text.saveImage(label ?? name)}
  icon="download"
  bare={!label}
  small={!label}
  data-not-in-image="true"
  onclick={save}
/>
