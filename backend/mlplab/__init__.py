"""A visual MLP playground on real PyTorch."""

__version__ = "0.1.0.dev0"
