"""Runs ordinary PyTorch functions as tables of instructions, with no Python between the kernels.

`recording` notes a function's operations, and `lowering` turns each into instructions, by one of
the `rules` or by PyTorch's own decomposition. `stages` groups those, `assembly` gives them their
addresses, and `program` has the interpreter in `kernels` run them.
"""
