<script lang="ts">
  import { untrack } from "svelte";
  import { api, explain } from "../api/client";
  import type { Spec } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { same } from "../state/same";
  import { text } from "../text";
  import { specText } from "./spec-text";

  const TYPING_PAUSE_MS = 250;

  const playground = usePlayground();
  let typed = $state("");
  let problem = $state<string | null>(null);
  /** What the text means. While that is the spec on show, the user's own layout is left alone. */
  let meant: Spec | undefined;
  let timer: number;

  $effect(() => {
    if (same(playground.spec, meant)) return;
    meant = playground.spec;
    untrack(() => {
      typed = specText(playground.spec);
      problem = null;
    });
  });

  async function read() {
    const asked = typed;
    const answer = await api.inspect(asked).catch(explain);
    if (asked !== typed) return;
    problem = typeof answer === "string" ? answer : null;
    if (typeof answer !== "string") playground.edit((meant = answer.spec));
  }
</script>

<textarea
  class="box"
  aria-label={text.network.specEditor}
  aria-invalid={problem !== null}
  spellcheck="false"
  autocapitalize="off"
  bind:value={typed}
  oninput={() => {
    clearTimeout(timer);
    timer = setTimeout(read, TYPING_PAUSE_MS);
  }}></textarea>
{#if problem}<p class="note bad" role="alert">{problem}</p>{/if}

<style>
  textarea {
    flex: 0 1 220px;
    height: auto;
    min-height: 120px;
    padding: 8px 10px;
    background: var(--ground);
    font: 12px/1.5 var(--mono);
    resize: none;
  }
  textarea[aria-invalid="true"] {
    border-color: var(--bad);
    outline-color: var(--bad);
  }
</style>
