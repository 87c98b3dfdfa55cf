"""A column to predict is read as it was written in training, unless its file speaks against that.

The PyTorch export holds this file, so it uses the standard library alone. `proven` is the way of
each column whose own cells decide, and `trained` that of each in training. `usual` is the training
table's as a whole. Each function gives the likelier way, and whether that is sure.
"""

from collections.abc import Mapping

from mlplab.tables.ambiguity import DateOrder, Decimal, Way, date_order, decimal_mark
from mlplab.tables.cells import QUOTES


def mark_of_column(
    name: str,
    cell: str,
    proven: Mapping[str, Decimal],
    trained: Mapping[str, Decimal],
    usual: Decimal | None,
    separators: tuple[str | None, str | None],
) -> tuple[Decimal, bool]:
    """The separators are the file's and the training table's."""
    separator, usual_separator = separators
    # Programs write workbooks and comma-separated files with points, whatever was trained on.
    is_open = "," in cell or separator not in (None, ",")
    if is_open and separator == usual_separator and _is_as_trained(name, proven, trained):
        return trained[name], True
    return decimal_mark(cell, set(proven.values()), trained.get(name, usual), separator)


def order_of_column(
    name: str,
    cell: str,
    proven: Mapping[str, DateOrder],
    trained: Mapping[str, DateOrder],
    usual: DateOrder | None,
) -> tuple[DateOrder, bool]:
    cell = cell.strip(QUOTES)
    # A year that comes first says nothing of whether a day or a month would.
    trained = {other: way for other, way in trained.items() if way != "ymd"}
    usual = None if usual == "ymd" else usual
    # Dots speak for the day first, whatever was trained on.
    is_open = "." not in cell[:3] or trained.get(name) == "dmy"
    if is_open and _is_as_trained(name, proven, trained):
        return trained[name], True
    return date_order(cell, set(proven.values()), trained.get(name, usual))


def _is_as_trained(name: str, proven: Mapping[str, Way], trained: Mapping[str, Way]) -> bool:
    """A column whose way in training is unknown may have that of any other."""
    ways = set(trained.values())
    return name in trained and all(
        way == trained[other] if other in trained else way in ways for other, way in proven.items()
    )
