"""Specs: checking one, and the ready-made ones."""

from mlplab.analysis import inspection
from mlplab.content.presets import PRESETS, Preset
from mlplab.schemas.catalog import Catalog, catalog
from mlplab.schemas.inspection import Inspection
from mlplab.server.routing import api_router
from mlplab.spec.experiment import Spec

router = api_router("specs")


@router.post("/inspect")
async def inspect(spec: Spec) -> Inspection:
    """Checks a spec and gives its shapes, parameter counts and warnings. Trains nothing."""
    return inspection.inspect(spec)


@router.get("/catalog")
async def get_catalog() -> Catalog:
    """The layer types, optimizers, tasks and data sets that a spec can name."""
    return catalog()


@router.get("/presets")
async def list_presets() -> list[Preset]:
    """The textbook experiments."""
    return PRESETS
