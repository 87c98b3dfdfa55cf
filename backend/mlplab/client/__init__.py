"""A typed client for scripts and notebooks."""

from mlplab.client.lab import Client, Run

__all__ = ["Client", "Run"]
