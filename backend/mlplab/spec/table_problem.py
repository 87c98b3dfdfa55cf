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
    assert column.spread
    return Source(
        name=column.name,
        kind=column.spread.kind,
        example=column.example,
        date_parts=column.spread.date_parts,
        has_blanks=column.spread.count < rows,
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
