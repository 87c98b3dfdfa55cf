<!-- The spec as PyTorch code, in step with every edit. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { api } from "../api/client";
  import type { Code } from "../api/types";
  import { Attempts } from "../state/attempts.svelte";
  import { oneAtATime } from "../state/one-at-a-time";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Button from "../ui/Button.svelte";
  import Failure from "../ui/Failure.svelte";
  import Tabs from "../ui/Tabs.svelte";

  const KINDS = ["remark", "keyword", "torch", "number"];
  const TOKEN =
    /(#.*|"""[^]*?"""|f?"[^"\n]*")|\b(import|from|class|def|return|for|in|if|else|break|is|not|or)\b|\b((?:nn|torch)\.[\w.]+)|\b(\d[\d.]*(?:e-\d+)?|True|False|None)\b|\w+|[^]/g;

  const playground = usePlayground();
  const words = text.code;

  let code = $state.raw<Code>();
  let file = $state<keyof Code>("model");
  let block: HTMLElement;

  const refresh = oneAtATime(async () => {
    code = await attempts.make(api.code(playground.spec));
  });
  const attempts: Attempts = new Attempts(refresh);
  $effect(() => void (playground.spec && refresh()));
  onDestroy(attempts.close);

  const tokens = $derived(
    [...(code?.[file] ?? "").matchAll(TOKEN)].map(([token, ...groups]) => ({
      token,
      kind: KINDS[groups.findIndex(Boolean)],
    })),
  );

  async function copy() {
    getSelection()!.selectAllChildren(block);
    // Browsers keep the clipboard from plain HTTP on a LAN. The selection is there for that.
    await navigator.clipboard?.writeText(code![file]).then(
      () => (playground.notice = words.copied),
      () => {},
    );
  }
</script>

<div class="pane">
  <header>
    <Tabs
      names={["model", "train"]}
      words={words.files}
      chosen={file}
      onchoose={(name) => (file = name)}
    />
    <Button about={words.copy} icon="copy" small disabled={!code} onclick={copy} />
  </header>
  <Failure {attempts} />
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <pre
    role="group"
    aria-label={words.open.hint}
    tabindex="0"
    bind:this={block}>{#each tokens as { token, kind }, index (index)}{#if kind}<span class={kind}
          >{token}</span
        >{:else}{token}{/if}{/each}</pre>
</div>

<style>
  .pane {
    display: flex;
    flex: 0 0 min(46%, 520px);
    flex-direction: column;
    gap: 6px;
    min-width: 0;
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  pre {
    flex: 1 1 0;
    margin: 0;
    padding: 8px 10px;
    overflow: auto;
    border-radius: 8px;
    background: var(--ground);
    font: 11.5px/1.5 var(--mono);
  }
  .remark {
    color: var(--soft-ink);
  }
  .keyword {
    color: var(--dropout);
  }
  .torch {
    color: var(--linear);
  }
  .number {
    color: var(--activation);
  }
</style>
