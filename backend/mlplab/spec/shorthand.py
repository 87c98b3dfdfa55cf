"""Short ways to write the ready-made specs."""

from typing import Any, TypeAlias

from mlplab.spec.data import Data
from mlplab.spec.experiment import Spec

Document: TypeAlias = dict[str, Any]


def hidden_layers(widths: list[int], *after: str | Document) -> list[Document]:
    """A Linear of each width, each followed by the layers in `after`."""
    tail = [{"type": layer} if isinstance(layer, str) else layer for layer in after]
    return [layer for units in widths for layer in ({"type": "linear", "units": units}, *tail)]


def experiment(data: str | Document | Data, layers: list[Document], **settings: Any) -> Spec:
    """`settings` holds `init` and `output`, and the keys of `train`."""
    whole = {key: settings.pop(key) for key in ("init", "output") if key in settings}
    data = {"name": data} if isinstance(data, str) else data
    return Spec.model_validate({"data": data, "layers": layers, "train": settings, **whole})
