"""A table's cells with the file's conventions settled, so that each column can be read."""

from collections.abc import Iterable
from datetime import date
from typing import Literal

import polars as pl

from mlplab.messages import Message
from mlplab.spec.reading import show
from mlplab.spec.tables import Column, Doubt, Reading, Style
from mlplab.tables import blanks, centuries, conventions, values
from mlplab.tables.cells import DURATION
from mlplab.tables.layout import TableBody

_CELLS_SAMPLED = 1000
_START_OF_DURATIONS, _END_OF_1900 = -25568, -25202


class Parser:
    def __init__(
        self,
        body: TableBody,
        usual: Reading | None = None,
        trained: Iterable[Column] = (),
        has_options: bool = True,
    ) -> None:
        """The training table's `usual` reading and its columns settle what the file leaves open.

        In a `trained` column, a bare number may also stand for a date. Typed rows have no
        options by which to settle a doubt, so there its note says what to write.
        """
        self._options = "yes" if has_options else "no"
        self._is_to_predict = usual is not None
        reading, usual = body.reading, usual or Reading()
        self.body = body
        self._trained = {column.name: column for column in trained}
        styles = {name: column.style for name, column in self._trained.items()}
        self._decimal = conventions.decimal_marks(body.cells, reading, usual, styles)
        self._order = conventions.date_orders(body.cells, reading, usual, styles)
        self._units = {name: style.unit for name, style in styles.items()}
        self._last_years = {name: style.last_year for name, style in styles.items()}
        self._guesses: dict[Doubt, Message] = {}
        found = {"decimal": self._decimal.of_file, "date_order": self._order.of_file}
        self.reading = reading.model_copy(update=found)

    @property
    def doubts(self) -> dict[Doubt, Message]:
        """Those of the century and of NA are known once their columns have been read."""
        doubts: dict[Doubt, Message] = {}
        if doubt := self._decimal.doubt:
            name, cell = doubt
            value = values.numbers(
                pl.Series([cell]), self._decimal.of_column[name], self.unit(name)
            )
            doubts["decimal"] = Message(
                "ambiguous-number",
                cell=show(cell),
                column=show(name),
                value=f"{value[0]:.12g}",
                options=self._options,
            )
        if doubt := self._order.doubt:
            name, cell = doubt
            doubts["date_order"] = Message(
                "ambiguous-date",
                cell=show(cell),
                column=show(name),
                order=self._order.of_column[name],
                options=self._options,
            )
        return doubts | self._guesses

    def words(self, name: str) -> pl.Series:
        cells, choice = self.body.cells[name], self.reading.na
        if name in self._trained:
            marks = blanks.among_words(self._trained[name].levels)
            return _without(cells, [*marks, "NA"] if choice == "missing" else marks)
        words = _without(cells, blanks.ANYWHERE)
        if choice == "missing" or not (cells == "NA").any():
            return words
        if choice is None:
            if not blanks.is_na_a_code(sample_of(words).unique().to_list()):
                return words
            self._guesses.setdefault("na", Message("na-is-a-value", column=show(name)))
        return _without(cells, blanks.among_words(["NA"]))

    def amounts(self, name: str) -> pl.Series:
        """The cells that should be numbers or dates."""
        return _without(self.body.cells[name], blanks.ANYWHERE + blanks.AMONG_VALUES)

    def read(self, name: str, cells: pl.Series, kind: Literal["number", "date"]) -> pl.Series:
        if kind == "number":
            return values.numbers(cells, self._decimal.of_column[name], self.unit(name))
        days = values.dates(cells, self._order.of_column[name], self._last_year(name))
        if name not in self._trained:
            return days
        spread = self._trained[name].spread
        if spread and spread.kind == "date" and spread.low < _END_OF_1900:
            # Released models took a workbook's durations of a day or more for days in 1900.
            is_long = (cells.str.contains(DURATION) & (days >= 1)).fill_null(False)
            days = days.zip_with(~is_long, days + _START_OF_DURATIONS)
        rest = cells.set(days.is_not_null(), None)
        return days.fill_null(values.dates_of_numbers(rest, self._trained[name].style.is_serial))

    def unit(self, name: str) -> str:
        if name not in self._units and not self._is_to_predict:
            self._units[name] = values.usual_unit(sample_of(self.amounts(name)))
        return self._units.get(name, "")

    def style(self, name: str, days: pl.Series | None) -> Style:
        """`days` are the column's dates, if it has any."""
        style = Style(
            decimal=self._decimal.of_column[name] if name in self._decimal.borne_on else None,
            date_order=self._order.of_column[name] if name in self._order.borne_on else None,
            unit=self.unit(name),
        )
        if days is None:
            return style
        years = _years(days)
        last_year = centuries.last_year_around(min(years), max(years))
        is_serial = values.are_serials(self.amounts(name))
        return style.model_copy(update={"last_year": last_year, "is_serial": is_serial})

    def _last_year(self, name: str) -> int:
        if self.reading.century:
            return int(self.reading.century) + 99
        if name not in self._last_years:
            self._last_years[name] = self._guess_last_year(name)
        return self._last_years[name]

    def _guess_last_year(self, name: str) -> int:
        order, cells, now = self._order.of_column[name], self.amounts(name), date.today().year
        sample = sample_of(cells.filter(~cells.str.contains(r"^[^:]*\d{4}")))
        if values.dates(sample, order, 1999).equals(values.dates(sample, order, 2099)):
            return now
        early, late = (values.dates(cells, order, last) for last in (1999, 2099))
        is_short = early.ne_missing(late) & late.is_not_null()
        in_full = _years(late.filter(~is_short))
        last = max([centuries.guess_last_year(name, _years(late.filter(is_short))), *in_full])
        years = _years(values.dates(cells.filter(is_short), order, last))
        if years and (min(years) < 2000 or max(years) > now) and late.count() > cells.count() / 2:
            note = Message(
                "ambiguous-century", column=show(name), first=str(min(years)), last=str(max(years))
            )
            self._guesses.setdefault("century", note)
        return last


def sample_of(cells: pl.Series) -> pl.Series:
    filled = cells.drop_nulls()
    # At random, since even steps can fall in with a pattern in the rows.
    return filled.sample(_CELLS_SAMPLED, seed=0) if len(filled) > _CELLS_SAMPLED else filled


def _years(days: pl.Series) -> list[int]:
    return values.as_dates(days.drop_nulls()).dt.year().unique().to_list()


def _without(cells: pl.Series, marks: list[str]) -> pl.Series:
    is_blank = cells.is_in(marks).fill_null(False)
    return cells.set(is_blank, None) if is_blank.any() else cells
