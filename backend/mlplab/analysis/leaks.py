"""The suspected leaks that a run was trained with."""

from mlplab.analysis.inspection import data_warnings
from mlplab.messages import Message
from mlplab.spec.data import Data


def suspected_leaks(data: Data) -> list[Message]:
    return [each.message for each in data_warnings(data) if each.code == "leak"]
