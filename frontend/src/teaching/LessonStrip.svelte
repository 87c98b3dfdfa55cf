<!-- One step: predict, make the change, see what came of it. -->
<script lang="ts">
  import type { Fact, StepName } from "../api/types";
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import { amount, figure, percent } from "../text/format";
  import Button from "../ui/Button.svelte";
  import Failure from "../ui/Failure.svelte";

  const SWEEP_POLL_MS = 700;

  const playground = usePlayground();
  const { lessonProgress, player } = playground;
  const words = text.lessons;
  const { lesson, index, step, guess, result } = $derived(lessonProgress);
  const script = $derived(words.steps[step.name as StepName]);
  const isLast = $derived(index + 1 === lesson!.steps.length);

  $effect(() => {
    void [guess, playground.spec, playground.inspection, player.live?.run, player.live?.isCutOff];
    void [playground.handEdits.asSpec, lessonProgress.isAtGoal, lessonProgress.wantedView];
    lessonProgress.check();
  });
  $effect(() => {
    const timer = setInterval(
      () => lessonProgress.isWaitingForASweep && lessonProgress.check(),
      SWEEP_POLL_MS,
    );
    return () => clearInterval(timer);
  });

  function written(fact: Fact, value: string | number) {
    if (fact === "task") return text.network.losses[value as "binary"].label;
    if (fact === "status") return text.player.status[value as "finished"];
    if (typeof value === "string") return value;
    if (fact.endsWith("accuracy") || fact === "twins") return percent(value);
    return Number.isInteger(value) ? amount(value) : figure(value);
  }

  const waiting = $derived.by(() => {
    if (!result?.is_changed) return null;
    if (result.holds === false) return words.notAsExpected;
    if (step.before.weights) return null;
    const isUnderWay = (playground.isCurrent && playground.isPlaying) || !("layers" in step.after);
    return isUnderWay
      ? words.watch
      : playground.inspection.large
        ? text.result.pressTrain
        : text.result.pressPlay;
  });
</script>

<aside aria-label={words.title}>
  <div class="strip">
    <header>
      <b>{words.each[lesson!.name].label}</b>
      <span class="caption figure">{words.step(index + 1, lesson!.steps.length)}</span>
    </header>
    <div class="body" aria-live="polite">
      {#if guess === null}
        <p>{script.question}</p>
        <div class="choices">
          {#each script.choices as choice, at (at)}
            <button class="button" onclick={() => lessonProgress.predict(at)}>{choice}</button>
          {/each}
        </div>
      {:else if result?.holds}
        <p>
          <b class={{ right: guess === step.answer }}>
            {guess === step.answer ? words.right : words.wrong(script.choices[step.answer])}
          </b>
          {script.why}
        </p>
        <div class="row">
          {#each Object.entries(result.facts) as [fact, value] (fact)}
            <span class="fact figure">
              {words.facts[fact as keyof typeof words.facts]} <b>{written(fact as Fact, value)}</b>
            </span>
          {/each}
          <Button
            about={isLast ? words.finish : words.next}
            icon="step"
            primary
            onclick={() => lessonProgress.next()}
          />
        </div>
      {:else}
        <p>{script.task}</p>
        <div class="row">
          {#if lessonProgress.attempts.problem}<Failure
              attempts={lessonProgress.attempts}
              inline
            />{:else if lessonProgress.hasStrayed}
            <span class="caption">{words.strayed}</span>
            <Button about={words.again} icon="undo" onclick={() => lessonProgress.setUp()} />
          {:else}
            <span class="caption">{waiting ?? words.predicted(script.choices[guess])}</span>{/if}
          <Button about={words.doIt} icon="spark" onclick={() => lessonProgress.makeTheChange()} />
        </div>
      {/if}
    </div>
    <div class="leave">
      <Button about={words.leave} icon="close" bare small onclick={lessonProgress.leave} />
    </div>
  </div>
</aside>

<style>
  aside {
    flex: none;
    width: 100%;
    border-radius: 10px;
    background: var(--accent-wash);
    container-type: inline-size;
  }
  .strip {
    display: grid;
    grid-template: "title leave" "body body" / minmax(0, 1fr) auto;
    gap: 2px 16px;
    padding: 6px 8px 6px 12px;
  }
  header,
  .row,
  .choices {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px 8px;
  }
  header b {
    color: var(--accent);
  }
  .leave {
    grid-area: leave;
  }
  /* Room for two lines and the buttons, so that no step shifts the page. */
  .body {
    display: grid;
    grid-area: body;
    align-content: space-evenly;
    gap: 3px;
    min-height: 70px;
  }
  .choices button {
    height: auto;
    min-height: 30px;
    padding: 0 12px;
    border: 1px solid var(--line);
    background: var(--paper);
    white-space: normal;
  }
  .row > :global(:last-child) {
    margin-left: auto;
  }
  .fact {
    padding: 3px 9px;
    border-radius: 99px;
    background: var(--paper);
    font-size: 12px;
  }
  .right {
    color: var(--activation);
  }
  @container (min-width: 900px) {
    .strip {
      grid-template: "title body leave" / 150px minmax(0, 1fr) auto;
    }
    header {
      display: grid;
      align-content: center;
      gap: 2px;
    }
  }
</style>
