code-too-long = text: this code is too long to follow. Paste only the model and its settings.
inexpressible = text: { $what } cannot be expressed here. Remove it, or replace it.
