## Rows to predict

value-unusable =
    { $place }: { $value } is not a usable { $kind ->
        [date] date
       *[number] number
    }.
cell-unusable =
    file: { $cell } in { $column } on line { $line } is not a usable { $kind ->
        [date] date
       *[number] number
    }.
wrong-row-count = rows: has { $count } rows. Give 1 to { $most }.
wrong-column-count = file: has { $count } columns, not { $expected }.
columns-lacking = { $place }: lacks { $missing }. It has [{ $given }].
columns-unused = Not used by this model: { $columns }.
name-repeated = file: the header has { $column } { $count } times. Keep one.
cells-not-read = In { $column }, these could not be read: { $cells }.
blanks-filled = Blanks in { $column } ({ $count }) were filled in with its median.
blanks-as-category = Blanks in { $column } count as a category of their own: { $count }.
levels-unseen = Not seen in { $column } before: { $levels }.
out-of-range = { $column } has values outside its training range of { $low } to { $high }, such as { $value } ({ $count } in all). Do not rely on their predictions.
more-out-of-range = Values also lie outside the training range in { $columns }.
reading-is-for-tables = format: reading is for tables, and this model predicts from pictures.

## Pictures to predict

png-needed = file: { $data } predicts from pictures. Send a PNG.
png-too-large = file: has more than { $most } pixels. Shrink it.
png-damaged = file: this PNG is damaged. Save it again.
picture-blank = file: the picture is blank. Draw something on it.
picture-fitted = The picture was cropped, scaled and centred in { $side }×{ $side }.
wrong-pixel-count = rows[{ $row }].pixels: give { $count } numbers, { $side } rows of { $side }.
pixel-out-of-range = rows[{ $row }].pixels: { $value } is out of range. Give pixels from 0 (the background) to { $white }, or from 0 to 1.
pixels-scaled = Pixels from 0 to 1 were scaled to 0 to { $white }.

## Reasons and intervals

reasons-are-for-columns = explain: is for columns, and this model predicts from pictures. Ask for its saliency instead.
too-many-to-explain = Reasons take much more work than predictions. This model gives them for up to { $most } rows at once, and these are { $count }. Send fewer rows, or predict without reasons.
too-wide-to-explain = Reasons are given for up to { $most } columns, and this model has { $count }.
no-reasons = This run needs its table to give reasons. { $cause }
no-intervals = This run needs its table to give intervals. { $cause }
intervals-rough = There are too few validation rows ({ $count }) for a 90% interval. Expect more than one true value in ten to fall outside.
