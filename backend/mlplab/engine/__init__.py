"""From a spec to a trained PyTorch model. Only worker processes import this."""
