"""What is said of groups of rows: those that the split keeps whole, and those that it parts."""

from collections.abc import Iterator

from mlplab.messages import Message
from mlplab.schemas.inspection import SpecWarning
from mlplab.spec.data import Data, UploadData
from mlplab.spec.reading import show

_ROWS_OF_A_SMALL_GROUP = (2, 30)
_PATH = ("data", "split")


def group_warnings(data: Data) -> Iterator[SpecWarning]:
    """From the table's description alone, which cannot tell how the target varies in a group."""
    for message in about_the_split(data):
        yield SpecWarning(code="split_by_groups", message=message, path=_PATH)
    if not isinstance(data, UploadData) or data.split_column:
        return
    least, most = _ROWS_OF_A_SMALL_GROUP
    for column in data.fine_categories:
        if least <= sum(column.counts) / column.distinct <= most:
            message = Message("groups-suspected", column=show(column.name), count=column.distinct)
            yield SpecWarning(
                code="groups_suspected", message=message, path=_PATH, column=column.name
            )


def about_the_split(data: Data) -> Iterator[Message]:
    if isinstance(data, UploadData) and (column := data.group_column):
        role = "input" if column.name in data.problem.columns else "unused"
        yield Message("split-by-groups", column=show(column.name), role=role)


def about_suspects(names: list[str]) -> list[Message]:
    return [Message("groups-on-both-sides", column=show(name)) for name in names]
