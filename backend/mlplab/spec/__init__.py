"""What an experiment is, and all that follows from it without PyTorch."""
