"""How much of the machine a run can put to use. Neither choice depends on the load."""

import math

from mlplab.schemas.run import Run
from mlplab.spec.experiment import Spec

# Of multiplications in a batch's forward pass.
_PRODUCTS_PER_THREAD = 150_000
_PRODUCTS_PER_THREAD_OF_A_DRAFT = 2_000_000
"""A page is painting it, and can make better use of a core."""
_PRODUCTS_FOR_A_GPU = 4_000_000
_MOST_THREADS = 8
_PRODUCTS_OF_A_BRIEF_RUN = 1_000_000_000
_LEAST_PARAMETERS_COUNTED = 1_000
"""A step takes some time however small its network."""


def threads_for(run: Run, cores: int) -> int:
    share = _PRODUCTS_PER_THREAD_OF_A_DRAFT if run.draft else _PRODUCTS_PER_THREAD
    return max(1, min(_products(run.spec) // share, cores, _MOST_THREADS))


def keeps_snapshots(run: Run) -> bool:
    """They slow a small run by a quarter. A sweep's is seldom looked at, and soon trained again."""
    spec = run.spec
    rows = (spec.train.epochs or math.inf) * spec.data.problem.training_rows
    products = rows * max(spec.parameters, _LEAST_PARAMETERS_COUNTED)
    return not run.sweep or products > _PRODUCTS_OF_A_BRIEF_RUN


def gains_from_a_gpu(spec: Spec) -> bool:
    """A smaller step is over on the CPU before a GPU has started its kernels."""
    return _products(spec) >= _PRODUCTS_FOR_A_GPU


def _products(spec: Spec) -> int:
    return spec.parameters * spec.batch_rows
