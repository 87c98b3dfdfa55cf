"""A typed client for scripts and notebooks."""

from mlplab.client.api import Client, Run

__all__ = ["Client", "Run"]
