"""An uploaded table, described: all that is known of it without loading its rows."""

from datetime import datetime
from typing import Literal, Self, TypeAlias

from pydantic import Field, computed_field

from mlplab.messages import Message
from mlplab.messages.documents import WithMessages
from mlplab.spec.base import Answer, Strict
from mlplab.spec.problem import DatePart, Label

Kind: TypeAlias = Literal["number", "category", "date", "text", "id"]
Decimal: TypeAlias = Literal[".", ","]
DateOrder: TypeAlias = Literal["dmy", "mdy", "ymd"]
Doubt: TypeAlias = Literal["header", "decimal", "date_order", "century", "na"]


class Reading(Strict):
    """How to read a file. What is left out is worked out from the file."""

    sheet: str | None = None
    encoding: str | None = Field(None, max_length=40)
    separator: str | None = Field(None, pattern=r'^[^"\r\n]$')
    skip_rows: int | None = Field(None, ge=0, le=200)
    """The rows above the table, such as a title."""
    header: Literal["yes", "no"] | None = None
    decimal: Decimal | None = None
    """Settles numbers such as 1,234, which can be read in two ways."""
    date_order: DateOrder | None = None
    """Settles dates such as 01/02/2024 and 21-01-04."""
    century: Literal["1900", "2000"] | None = None
    """Settles years of two digits."""
    na: Literal["missing", "value"] | None = None
    """Settles whether NA among words is a blank, or a code such as North America's."""


class Style(Answer):
    """How a column's cells were written, so that rows to predict are read alike."""

    decimal: Decimal | None = None
    date_order: DateOrder | None = None
    unit: str = ""
    """Led by the currency, if there is one."""
    is_serial: bool = False
    """Its dates were a spreadsheet's serial numbers, so four digits are no year."""
    last_year: int = 2069
    """The latest that two digits stand for."""


class Spread(Answer):
    """The numbers or dates of a column. Dates count in days since 1970."""

    kind: Literal["number", "date"]
    count: int
    low: float
    high: float
    histogram: list[int]
    date_parts: tuple[DatePart, ...] = ()
    """Those that vary."""


class Column(Answer):
    name: str
    kind: Kind
    missing: int
    distinct: int
    example: str | None
    """A cell as it was written."""
    spread: Spread | None
    levels: tuple[Label, ...]
    """The different values in order, or the commonest texts where there are too many."""
    counts: tuple[int, ...]
    """Of each level."""
    leaks: list[list[str]] = []
    """Groups of other columns, each of which gives this one away."""
    other_spread: Spread | None = None
    """If its numbers can be read as dates too, or its dates as numbers."""
    style: Style = Style()
    groups_rows: bool = False
    """An identifier that repeats, such as a patient's. Its stored codes tell all values apart."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def kinds(self) -> list[Kind]:
        """What it can be read as. `text` and `id` leave it out."""
        kinds: list[Kind] = [each.kind for each in (self.spread, self.other_spread) if each]
        return [*kinds, "category", "text", "id"] if self.levels else [*kinds, "text", "id"]

    def spread_as(self, kind: Kind | None) -> Spread | None:
        other = self.other_spread
        return other if other and other.kind == kind else self.spread

    def read_as(self, kind: Kind | None) -> Self:
        """Itself, or a copy whose `spread` is of the other kind if that was chosen."""
        spread = self.spread_as(kind)
        return self if spread is self.spread else self.model_copy(update={"spread": spread})


class Table(Answer, WithMessages):
    id: str
    file: str
    created: datetime
    rows: int
    columns: list[Column]
    notes: list[Message]
    """Everything that was skipped, renamed or assumed."""
    sheets: list[str]
    reading: Reading
    """As it was read."""
    doubts: list[Doubt]
    """The keys of `reading` that the file left open."""
    likely_target: str
    deleted: bool = False
    """Its rows are gone. The description stays for as long as a run needs it."""
