<!-- What is needed less often. On a phone it takes most of the header too. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { panes } from "./state/panes.svelte";
  import { usePlayground } from "./state/playground.svelte";
  import { theme } from "./state/theme.svelte";
  import { text } from "./text";
  import { switchLanguage } from "./text/language";
  import Button from "./ui/Button.svelte";
  import Icon from "./ui/Icon.svelte";
  import Popover from "./ui/Popover.svelte";
  import SaveImage from "./ui/SaveImage.svelte";

  let { first }: { first?: Snippet } = $props();

  const playground = usePlayground();
  const words = text.header;

  const pictures = () => [...document.querySelectorAll<HTMLElement>("main [data-picture]")];
  const nameOf = (picture: Element) => picture.closest("[aria-label]")!.ariaLabel!;
</script>

<Popover width={250}>
  {#snippet opener(attributes)}<Button
      about={words.menu}
      icon="dots"
      bare
      {...attributes}
    />{/snippet}
  {#snippet children(close)}
    <div role="presentation" onclick={close}>
      {@render first?.()}
      {#if !panes.isStacked}<Button
          about={words.present}
          icon="screen"
          onclick={() => panes.present(true)}
        />{/if}
      {#if playground.shows("shortcuts")}
        <Button
          about={text.network.spec}
          icon="braces"
          aria-pressed={panes.showsJson}
          onclick={() => (panes.showsJson = !panes.showsJson)}
        />
      {/if}
      <a class="button" href="/docs" target="_blank" title={words.api.hint}>
        <Icon name="code" />{words.api.label}
      </a>
      <hr />
      {#each pictures() as picture (picture)}
        <SaveImage
          name={picture.dataset.picture!}
          label={nameOf(picture)}
          subject={() => picture}
        />
      {/each}
      <hr />
      <Button about={words.language} icon="globe" onclick={switchLanguage} />
      <Button about={words.theme} icon="theme" onclick={() => theme.toggle()} />
    </div>
  {/snippet}
</Popover>

<style>
  div {
    display: grid;
    margin: -6px -8px;
  }
  div :global(.button) {
    justify-content: start;
    gap: 9px;
  }
  hr {
    margin: 4px 0;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
