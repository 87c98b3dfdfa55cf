"""Reads a spec out of PyTorch text or a link. Nothing is executed."""
