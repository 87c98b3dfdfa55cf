"""Networks in, from text and links. Models out, as code and files."""
