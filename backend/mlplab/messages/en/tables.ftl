## Reading a file

file-empty = The file is empty.
not-a-table = This is not a table that can be read. Send CSV, TSV, .xlsx, .xls, Parquet or ARFF.
file-may-be-damaged = It may be damaged, or have a password.
file-looks-like-a-document = This looks like a web page, XML, JSON or PDF.
table-too-large =
    The file has { $count } { $unit ->
        [rows] rows
        [columns] columns
       *[cells] cells
    }. Send at most { $most }.
unreadable-cells =
    { $column } has cells that are not { $kind ->
        [date] dates
       *[number] numbers
    }: { $count }, such as { $cell } on line { $line }.
ambiguous-date =
    { $cell } in { $column } is ambiguous, and was read with the { $order ->
        [dmy] day
        [ymd] year
       *[mdy] month
    } first. If that is wrong, { $options ->
        [no] write it as 2024-12-31 is written
       *[yes] choose another date order
    }.
row-too-long =
    There are { $count } cells on line { $line }, but { $expected } in the { $header ->
        [no] first row
       *[yes] header
    }. Put quotes round any cell that holds a { $separator }, or choose another separator.
ambiguous-number =
    { $cell } in { $column } is ambiguous, and was read as { $value }. If that is wrong, { $options ->
        [no] write a whole number without the mark, as in 1400, and a fraction with one more zero, as in 1.4000
       *[yes] choose the other decimal mark
    }.
nested-columns = These columns hold lists, records or bytes: { $columns }.
workbook-too-large = The workbook unpacks to { $megabytes } MB. Save it as CSV.
not-one-file-packed = The archive holds { $files }. Send one table alone.
unpacks-too-large = The file unpacks to more than { $megabytes } MB. Send fewer rows.
sparse-arff = Line { $line } is in ARFF's sparse form, which cannot be read. Save the table as CSV.
no-such-sheet = sheet: there is no { $sheet }. { $offer }
sheet-chosen = The sheet { $sheet } was read, of { $sheets }.
wrong-encoding = encoding: this is not { $encoding } text. Name another.
encoding-chosen = The text was read as { $encoding }.
quote-not-closed = A quote opens on line { $line } and is not closed, or a cell there is too long.

## Finding the table in it

too-many-rows-skipped = skip_rows: the file has only { $count } rows.
only-a-header = The file has a header but no rows.
only-one-column = Only one column was found, and it takes two to predict one from another. If there are more, choose their separator.
no-header = The first row looks like data, not names, so the columns are numbered.
skipped-titles = Skipped above the table: { $texts }.
skipped-units = Skipped as units, below the header: { $texts }.
skipped-comments = Skipped as comments: line { $lines }.
header-rows-joined = The names were joined from { $count } rows of headings.
row-names = Each row has one cell more than the header, so the first is taken as the row's name.
skipped-empty-rows = Empty rows were skipped: { $count }.
skipped-repeated-headers = Skipped as repeats of the header: line { $lines }.
skipped-footer = Skipped below the table, from line { $line }: { $texts }.
skipped-empty-columns = Columns with no name and no cells were skipped: { $count }.
names-numbered = Names that stand more than once were numbered: { $columns }.
rows-too-short = Too few cells, so the last count as missing: line { $lines }.

## Its columns

marks-of-blanks = Cells written as { $marks } count as missing.
ambiguous-century = The years in { $column } have two digits, and were read as { $first } to { $last }. If that is wrong, choose the century.
na-is-a-value = In { $column }, "NA" stands among other short codes, and was read as one. If it means no value, choose to read NA as missing.
read-without-unit = The cells of { $column }, such as { $cell }, share a unit and were read as numbers.
read-as-durations = { $column } holds durations, which were read in hours. One of two parts is { $form }.
read-as-lap-times = { $column } holds minutes and seconds, which were read in seconds.
read-as-serials = { $column } holds a spreadsheet's numbers for dates, so { $cell } was read as { $day }. If they are amounts, choose Number.
read-multiplied = In { $column }, { $cell } was read as { $value }. If its letter means something else, remove the letter or choose Category.
one-currency = Its currency is { $currency }, and no other is converted.
spellings-merged = In { $column }, spellings such as { $other } count as { $usual }.
read-as-missing = They count as missing.
read-as-categories = So it is read as categories.
left-out-identifiers = Left out as identifiers: { $columns }.
left-out-text = Left out as free text: { $columns }.
left-out-empty = Left out as empty: { $columns }.
levels-of-one-row = Only one row has { $levels } in { $column }.
repeated-rows = Rows that repeat an earlier one: { $count }. Copies stay on one side of the split.
columns-follow-from-each-other = Each of { $columns } follows from the others. If one is the target, that is a leak.

## A stored table

no-such-table = There is no uploaded table { $table } on this server. Upload the file again.
table-description-damaged = The description of the table { $table } is damaged. Delete it, and upload the file again.
table-rows-damaged = The rows of { $file } are damaged. Upload the file again.
table-rows-deleted = The rows of { $file } have been deleted. Upload the file again.

## Training on a table

no-such-column = there is no column { $column }. { $offer }
wrong-column-kind =
    { $column } cannot be read as a { $kind ->
        [category] category
        [date] date
       *[number] number
    }. Use { $kinds }.
target-constant = { $column } never varies, so there is nothing to learn.
target-holds-dates = { $column } holds dates. Predict a number or a category.
target-holds-no-numbers = { $column } holds no numbers. Use "classification".
target-has-too-many-classes = { $column } has { $count } different values, and there may be { $most } classes. Choose another column, or regression for numbers.
target-has-too-few-rows = only { $count } rows have one: too few to split three ways.
columns-make-too-many-inputs = these columns make over { $most } inputs. Drop some.
too-few-rows-to-split = There are too few different rows to split three ways.
too-few-dates-to-split = There are too few different dates in { $column } to split three ways.
