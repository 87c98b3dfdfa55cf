"""Setting up, building and checking the project. None of it is installed."""
