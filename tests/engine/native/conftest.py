import pytest

from mlplab.engine.native import recording


@pytest.fixture
def fresh_lowering():
    """For a test that changes how operations are lowered."""
    recording._lower.cache_clear()
    yield
    recording._lower.cache_clear()
