"""Writes a spec as PyTorch code, and a model as files to take away."""
