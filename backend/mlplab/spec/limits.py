"""Stated limits. Each is far above what a lesson needs, and is checked before any allocation."""

UNITS = 16_384
LAYERS = 256
NESTING = 4
PARAMETERS = 50_000_000
ACTIVATIONS = 100_000_000
"""Numbers that one batch leaves in all the layers together, kept for the backward pass."""
STEP_PRODUCTS = 50_000_000_000
"""Batch size times parameters. A step cannot be interrupted, so it holds up everyone else."""
SAMPLES = 1_000_000
DATA_VALUES = 20_000_000
"""Training points times inputs, for a generated set."""
CLASSES = 1_000
EPOCHS = 10_000_000
RATE_CHANGES = 1_000
DRAWN_POINTS = 1_200
WEIGHTS = 10_000
"""Numbers that a spec sets by hand. It travels whole in links, lists of runs and sockets."""
SEED = 2**32 - 1
MAGNITUDE = 1e12
"""Rates, scales and penalties stay well inside float32."""
LISTED_VALUES = 200_000
"""That one example may leave in all the layers, for its way through them to be listed."""
PREDICTION_ROWS = 100_000
UPLOAD_BYTES = 2 * 1024**3
UNPACKED_BYTES = 2 * 1024**3
"""Of a workbook, which is a zip."""
TABLE_ROWS = 5_000_000
TABLE_COLUMNS = 2_000
TABLE_CELLS = 100_000_000
HELPER_SECONDS = 300
HELPER_BYTES = 10 * 1024**3
"""For reading one file, or fitting the baselines. Less on a machine that has less."""
IMPORT_CHARACTERS = 100_000
THUMBNAILS = 64
"""In one request."""
SWEEP_GROUPS = 1_024
SWEEP_RUNS = 10_000
SWEEP_WEIGHTS = 500_000
"""Numbers set by hand in all of a sweep's runs, each of which stores its spec."""
