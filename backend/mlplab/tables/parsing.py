"""A table's cells with the file's conventions settled, so that each column can be read."""

from typing import Literal

import polars as pl

from mlplab.messages import Message
from mlplab.spec.reading import show
from mlplab.spec.tables import Reading
from mlplab.tables import blanks, conventions, values
from mlplab.tables.layout import TableBody


class Parser:
    def __init__(self, body: TableBody, usual: Reading | None = None) -> None:
        """`usual` settles what the file leaves open."""
        reading, usual = body.reading, usual or Reading()
        self.body = body
        self._decimal = conventions.decimal_marks(
            body.cells, reading.decimal, reading.separator, usual.decimal
        )
        self._order = conventions.date_orders(body.cells, reading.date_order, usual.date_order)
        found = {"decimal": self._decimal.of_file, "date_order": self._order.of_file}
        self.reading = reading.model_copy(update=found)

    @property
    def doubts(self) -> dict[Literal["decimal", "date_order"], Message]:
        doubts: dict[Literal["decimal", "date_order"], Message] = {}
        if doubt := self._decimal.doubt:
            name, cell = doubt
            value = values.numbers(pl.Series([cell]), self._decimal.of_column[name])[0]
            doubts["decimal"] = Message(
                "ambiguous-number", cell=show(cell), column=show(name), value=f"{value:.12g}"
            )
        if doubt := self._order.doubt:
            name, cell = doubt
            doubts["date_order"] = Message(
                "ambiguous-date",
                cell=show(cell),
                column=show(name),
                order=self._order.of_column[name],
            )
        return doubts

    def words(self, name: str) -> pl.Series:
        return _without(self.body.cells[name], blanks.ANYWHERE)

    def amounts(self, name: str) -> pl.Series:
        """The cells that should be numbers or dates."""
        return _without(self.body.cells[name], blanks.ANYWHERE + blanks.AMONG_VALUES)

    def read(self, name: str, cells: pl.Series, kind: Literal["number", "date"]) -> pl.Series:
        if kind == "number":
            return values.numbers(cells, self._decimal.of_column[name])
        return values.dates(cells, self._order.of_column[name])


def _without(cells: pl.Series, marks: list[str]) -> pl.Series:
    is_blank = cells.is_in(marks).fill_null(False)
    return cells.set(is_blank, None) if is_blank.any() else cells
