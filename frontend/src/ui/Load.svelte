<!-- Shows the answer to a request, and until then that it is coming or why it is not. -->
<script lang="ts" generics="Answer">
  import { onMount, type Snippet } from "svelte";
  import { Attempts } from "../state/attempts.svelte";
  import { oneAtATime } from "../state/one-at-a-time";
  import { text } from "../text";
  import Failure from "./Failure.svelte";

  interface Props {
    request: () => Promise<Answer>;
    /** For an answer that may still change: how soon to ask again. */
    refreshMs?: (answer: Answer) => number | false;
    /** What to say of a request that takes a while. */
    working?: string;
    children: Snippet<[Answer]>;
  }
  let { request, refreshMs, working, children }: Props = $props();

  let answer = $state.raw<Answer>();
  let timer: number | undefined;
  let isShown = true;

  export const refresh = oneAtATime(async () => {
    clearTimeout(timer);
    const fresh = isShown ? await attempts.make(request()) : undefined;
    if (fresh === undefined || !isShown) return;
    answer = fresh;
    const ms = refreshMs?.(fresh);
    if (ms) timer = setTimeout(refresh, ms);
  });
  const attempts: Attempts = new Attempts(refresh);

  onMount(() => {
    refresh();
    return () => ((isShown = false), attempts.close());
  });
</script>

<Failure {attempts} />
{#if answer !== undefined}
  <!-- An earlier answer keeps its place, but is plainly out of use. -->
  <div inert={attempts.problem !== null}>{@render children(answer)}</div>
{:else if !attempts.problem}
  <p class="nothing">
    {working ?? text.loading}
    {#if working}<progress aria-label={working}></progress>{/if}
  </p>
{/if}

<style>
  [inert] {
    opacity: 0.35;
  }
  p {
    gap: 8px;
    height: auto;
    padding: 32px 16px;
  }
</style>
