"""The built-in data sets. `generated` and `image_files` work without PyTorch."""
