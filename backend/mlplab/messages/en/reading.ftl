## JSON

json-invalid = This is not valid JSON. { $cause }: line { $line }, column { $column }, { $place }.
json-near = at { $text }
json-end = where the text ends
json-not-text = This is not JSON text. Save it as UTF-8.
json-too-deep = This JSON nests too deeply or holds too long a number.
json-key-twice = The key { $key } is given twice in one object. Keep one.

## Values and places

an-object = an object
a-list = a list
the-body = The body
place-in-layer = { $place } ({ $type } layer)
did-you-mean = Did you mean "{ $word }"?
choices = The choices are { $choices }.

## Complaints about a field

unknown-key = unknown key. { $offer }
unknown-value = { $value } is unknown. { $offer }
layer-not-needed = { $value } is not needed: flattening and the softmax are added for you.
not-a-switch = { $value } is not allowed: not a switch.
document-too-deep = nests too deeply. Blocks nest at most { $most } deep.
field-missing = is missing. Add it.
not-an-object = should be an object in braces, not { $value }.
not-a-list = should be a list in square brackets, not { $value }.
too-many-items = has { $count } items. Give at most { $most }.
too-few-items = has { $count } items. Give at least { $least }.
value-not-allowed = { $value } is not allowed. { $rule }
must-be-above = It must be greater than { $bound }.
must-be-at-least = It must be greater than or equal to { $bound }.
must-be-below = It must be less than { $bound }.
must-be-at-most = It must be less than or equal to { $bound }.
must-be-finite = It must be a finite number.
must-be-text = It must be text in quotes.
must-be-shorter = It must have at most { $bound } characters.
must-be-true-or-false = It must be true or false.
must-be-a-number = It must be a valid number.
must-be-an-integer = It must be a valid integer.
