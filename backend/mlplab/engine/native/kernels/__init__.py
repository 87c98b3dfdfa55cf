"""The machine code. It is compiled once for each machine, and knows nothing of any network."""
