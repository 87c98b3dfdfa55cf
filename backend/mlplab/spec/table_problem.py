"""From a table and what the user chose of it, to the problem that a network is set."""

from collections.abc import Mapping

from mlplab.messages import Message
from mlplab.spec import limits
from mlplab.spec.base import FieldError, SpecPath, offer
from mlplab.spec.problem import Input, Label, Problem, Source, share
from mlplab.spec.reading import show
from mlplab.spec.tables import Column, Kind, Table

_MOST_SLOTS = 128
_FEW_LEVELS = 12
_ROWS_OF_A_COMMON_LEVEL = 5
_MANY_LEVELS = 20
_SHARE_OF_A_SMALL_LEVEL = 0.15
_FLOAT32_STEP = 2**-23
_LEAST_UNIX_TIME = 1e9


def column_named(table: Table, name: str, path: SpecPath) -> Column:
    for column in table.columns:
        if column.name == name:
            return column
    names = [column.name for column in table.columns]
    raise FieldError(path, Message("no-such-column", column=show(name), offer=offer(name, names)))


def kinds_of(table: Table, changed: Mapping[str, Kind]) -> dict[str, Kind]:
    for name, kind in changed.items():
        column = column_named(table, name, ("kinds",))
        if kind not in column.kinds:
            message = Message(
                "wrong-column-kind", column=show(name), kind=kind, kinds=", ".join(column.kinds)
            )
            raise FieldError(("kinds",), message)
    return {column.name: changed.get(column.name, column.kind) for column in table.columns}


def labels_of(target: Column, kind: Kind, task: str | None) -> tuple[Label, ...] | None:
    name = show(target.name)
    has_numbers = target.spread is not None and target.spread.kind == "number"
    if target.distinct < 2:
        raise FieldError(("target",), Message("target-constant", column=name))
    if kind == "date":
        raise FieldError(("target",), Message("target-holds-dates", column=name))
    if task is None:
        is_amount = has_numbers and kind in ("number", "id") and target.distinct > 2
        task = "regression" if is_amount else "classification"
    if task == "regression":
        if not has_numbers:
            raise FieldError(("task",), Message("target-holds-no-numbers", column=name))
        return None
    if target.distinct > len(target.levels):
        raise FieldError(
            ("target",),
            Message(
                "target-has-too-many-classes",
                column=name,
                count=target.distinct,
                most=limits.CLASSES,
            ),
        )
    return target.levels


def split_of(table: Table, target: str, split: str | None) -> str:
    """Of several repeating identifiers, the coarsest: a customer holds whole orders."""
    others = [column for column in table.columns if column.name != target or holds_dates(column)]
    if split is None:
        identifiers = (column for column in others if column.groups_rows)
        coarsest = min(identifiers, key=lambda column: column.distinct, default=None)
        return coarsest.name if coarsest else "random"
    choices = ["random", *(column.name for column in others if _tells_values_apart(column))]
    if split not in choices:
        message = Message("cannot-split-by", column=show(split), offer=offer(split, choices))
        raise FieldError(("split",), message)
    return split


def holds_dates(column: Column) -> bool:
    return column.spread is not None and column.spread.kind == "date"


def has_all_codes(column: Column) -> bool:
    return column.groups_rows or 0 < column.distinct == len(column.levels)


def has_many_small_levels(column: Column) -> bool:
    is_many = _MANY_LEVELS <= column.distinct == len(column.levels)
    return is_many and max(column.counts) <= _SHARE_OF_A_SMALL_LEVEL * sum(column.counts)


def _tells_values_apart(column: Column) -> bool:
    return has_all_codes(column) or column.spread is not None


def needs_float64(column: Column) -> bool:
    """A float32 counts today's days in steps of three minutes, and Unix times in steps of two."""
    assert column.spread
    low, high = column.spread.low, column.spread.high
    if column.spread.kind == "date":
        return "hour" in column.spread.date_parts
    size, steps_needed = max(-low, high), 100 * min(column.distinct - 1, 1000)
    return size >= _LEAST_UNIX_TIME or size * _FLOAT32_STEP * steps_needed > high - low


def rows_with(target: Column, labels: tuple[Label, ...] | None) -> int:
    return target.spread.count if target.spread and not labels else sum(target.counts)


def source_of(column: Column, kind: Kind, rows: int) -> Source:
    if kind == "category":
        least = 1 if column.distinct <= _FEW_LEVELS else _ROWS_OF_A_COMMON_LEVEL
        common = sum(count >= least for count in (*column.counts, rows - sum(column.counts)))
        return Source(
            name=column.name,
            kind=kind,
            example=column.example,
            levels=column.levels,
            slots=min(common, _MOST_SLOTS) + (least > 1),
            least_rows=least,
        )
    spread = column.spread_as(kind)
    assert spread
    return Source(
        name=column.name,
        kind=spread.kind,
        example=column.example,
        date_parts=spread.date_parts,
        has_blanks=spread.count < rows,
    )


def problem_of(
    sources: list[Source], labels: tuple[Label, ...] | None, rows: int, held_out: list[float]
) -> Problem:
    training_rows = rows - sum(share(rows, fraction) for fraction in held_out)
    if training_rows < 1:
        raise FieldError(("target",), Message("target-has-too-few-rows", count=rows))
    numbers = [
        Input(column=each.name, part=part)
        for each in sources
        if each.kind != "category"
        for part in each.date_parts or ("value",)
    ]
    flags = [Input(column=each.name, part="blank") for each in sources if each.has_blanks]
    flags += [Input(column=each.name, part="level") for each in sources for _ in range(each.slots)]
    if len(numbers) + len(flags) > limits.UNITS:
        raise FieldError(("drop",), Message("columns-make-too-many-inputs", most=limits.UNITS))
    return Problem(
        labels=labels,
        columns=tuple(each.name for each in sources),
        inputs=len(numbers) + len(flags),
        training_rows=training_rows,
        sources=tuple(sources),
        layout=(*numbers, *flags),
        numbers=len(numbers),
    )
