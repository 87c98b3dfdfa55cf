<!-- How the file is read. Changing any of these reads it again. -->
<script lang="ts">
  import type { Reading } from "../api/types";
  import { text } from "../text";
  import Choice from "../ui/Choice.svelte";
  import Field from "../ui/Field.svelte";
  import NumberBox from "../ui/NumberBox.svelte";

  interface Props {
    /** Null if the file could not be read. */
    found: { reading: Reading; sheets: string[]; doubts: string[] } | null;
    given: Partial<Reading>;
    onchange: (changes: Partial<Reading>) => void;
  }
  let { found, given, onchange }: Props = $props();

  const words = text.tables.reading;

  const reading = $derived(found?.reading ?? given);
  const isText = $derived(!found || found.reading.separator !== null);
  const matters = (key: keyof Reading) => reading[key] || found?.doubts.includes(key);
  const ENCODINGS = ["utf-8", "utf-16", "GB18030", "Big5", "Shift_JIS", "Windows-1252"];
  const named = (names: string[]) => Object.fromEntries(names.map((name) => [name, name]));
</script>

{#snippet choice(key: Exclude<keyof typeof reading, "skip_rows">, options: Record<string, string>)}
  {const value = $derived(reading[key] ?? "")}
  <div class={{ doubt: found?.doubts.includes(key) }}>
    <Field about={words[key]} stacked>
      <Choice
        about={words[key]}
        {value}
        options={{ [value]: value || words.automatic, ...options }}
        onchange={(chosen) => onchange({ [key]: chosen || null })}
      />
    </Field>
  </div>
{/snippet}

<div class="options">
  {#if found && found.sheets.length > 1}{@render choice("sheet", named(found.sheets))}{/if}
  {#if isText}
    {@render choice("separator", words.separators)}
    {@render choice("encoding", named(ENCODINGS))}
  {/if}
  <Field about={words.skip_rows} stacked>
    <NumberBox
      about={words.skip_rows}
      value={reading.skip_rows ?? null}
      blank={words.automatic}
      whole
      onchange={(skip_rows) => onchange({ skip_rows })}
    />
  </Field>
  {@render choice("header", words.headers)}
  {@render choice("decimal", words.decimals)}
  {@render choice("date_order", words.orders)}
  {#if matters("century")}{@render choice("century", words.centuries)}{/if}
  {#if matters("na")}{@render choice("na", words.nas)}{/if}
</div>

<style>
  .options {
    --control-width: 150px;
    display: flex;
    flex-wrap: wrap;
    gap: 6px 10px;
  }
  .doubt :global(select) {
    border-color: var(--warn-line);
    background: var(--warn-wash);
  }
</style>
