"""How much of the machine a run can put to use. Neither choice depends on the load."""

from mlplab.schemas.run import Run
from mlplab.spec.experiment import Spec

# Of multiplications in a batch's forward pass.
_PRODUCTS_PER_THREAD = 150_000
_PRODUCTS_PER_THREAD_OF_A_DRAFT = 2_000_000
"""A page is painting it, and can make better use of a core."""
_PRODUCTS_FOR_A_GPU = 4_000_000
_MOST_THREADS = 8


def threads_for(run: Run, cores: int) -> int:
    share = _PRODUCTS_PER_THREAD_OF_A_DRAFT if run.draft else _PRODUCTS_PER_THREAD
    return max(1, min(_products(run.spec) // share, cores, _MOST_THREADS))


def gains_from_a_gpu(spec: Spec) -> bool:
    """A smaller step is over on the CPU before a GPU has started its kernels."""
    return _products(spec) >= _PRODUCTS_FOR_A_GPU


def _products(spec: Spec) -> int:
    return spec.parameters * spec.batch_rows
