<!-- How the file is read. Changing any of these reads it again. -->
<script lang="ts">
  import { usePlayground } from "../state/playground.svelte";
  import { text } from "../text";
  import Choice from "../ui/Choice.svelte";
  import Field from "../ui/Field.svelte";
  import NumberBox from "../ui/NumberBox.svelte";

  const { tables } = usePlayground();
  const words = text.tables.reading;

  const { table } = $derived(tables);
  const reading = $derived(table?.reading ?? tables.given);
  const isText = $derived(!table || table.reading.separator !== null);
  const ENCODINGS = ["utf-8", "utf-16", "GB18030", "Big5", "Shift_JIS", "Windows-1252"];
  const named = (names: string[]) => Object.fromEntries(names.map((name) => [name, name]));
</script>

{#snippet choice(key: Exclude<keyof typeof reading, "skip_rows">, options: Record<string, string>)}
  {const value = $derived(reading[key] ?? "")}
  <div class={{ doubt: table?.doubts.some((each) => each === key) }}>
    <Field about={words[key]} stacked>
      <Choice
        about={words[key]}
        {value}
        options={{ [value]: value || words.automatic, ...options }}
        onchange={(chosen) => tables.reread({ [key]: chosen || null })}
      />
    </Field>
  </div>
{/snippet}

<div class="options">
  {#if table && table.sheets.length > 1}{@render choice("sheet", named(table.sheets))}{/if}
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
      onchange={(skip_rows) => tables.reread({ skip_rows })}
    />
  </Field>
  {@render choice("header", words.headers)}
  {@render choice("decimal", words.decimals)}
  {@render choice("date_order", words.orders)}
</div>

<style>
  .options {
    --control-width: 128px;
    display: flex;
    flex-wrap: wrap;
    gap: 6px 10px;
  }
  .doubt :global(select) {
    border-color: var(--warn-line);
    background: var(--warn-wash);
  }
</style>
