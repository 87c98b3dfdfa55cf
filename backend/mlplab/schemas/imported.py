"""What an import gives."""

from typing import Literal, TypeAlias

from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.spec.base import Answer
from mlplab.spec.experiment import Spec

Control: TypeAlias = Literal[
    "data",
    "noise",
    "samples",
    "features",
    "layers",
    "activation",
    "optimizer",
    "lr",
    "batch_size",
    "epochs",
    "more",
    "doctor",
    "shortcuts",
]


class Imported(Answer, WithMessages):
    spec: Spec
    notes: list[Message]
    """What was read, and what was assumed."""
    hide: list[Control] = []
    """The page's controls that a link hides."""
