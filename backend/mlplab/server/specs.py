"""Specs: checking one, and the ready-made ones."""

from mlplab.server.routing import api_router
from mlplab.spec import inspection
from mlplab.spec.experiment import Spec
from mlplab.spec.presets import PRESETS, Preset

router = api_router("specs")


@router.post("/inspect")
async def inspect(spec: Spec) -> inspection.Inspection:
    """Checks a spec and gives its shapes, parameter counts and warnings. Trains nothing."""
    return inspection.inspect(spec)


@router.get("/presets")
async def list_presets() -> list[Preset]:
    """The textbook experiments."""
    return PRESETS
