## Pasted code

import-too-long = text: has over { $most } characters. Paste only the model and its settings.
code-too-long = text: this code is too long to follow. Paste only the model and its settings.
inexpressible = text: { $what } cannot be expressed here. Remove it, or replace it.
statement-invalid = text: { $statement } is not valid Python. Mend it.
indentation-lost = text: the indentation is lost, so nothing tells where { $header } ends. Indent the code again.

## A TensorFlow Playground link

link-has-no-inputs = The link switches every input off, so x1 and x2 are used.
link-curves-differ = This is the same task and network, but not the same random numbers. TensorFlow Playground also uses a squared loss on ±1 and biases of 0.1, so its curves differ.
link-epochs = It trains for { $count } epochs here.
