"""How rows to predict are read, for the user to check."""

import math

from mlplab.schemas.results import Understood
from mlplab.spec.data import Data
from mlplab.spec.problem import Label
from mlplab.spec.tables import Reading
from mlplab.tables.matching import Match, best_attempt, trained_columns
from mlplab.tables.parsing import Parser
from mlplab.tables.ranges import as_text
from mlplab.tables.rows import read_rows
from mlplab.tables.to_predict import codes_of, json_parsers, sources_of


def understand(content: bytes, data: Data, file: Reading | None) -> Understood:
    """`content` is JSON rows, unless `file` says how to read it."""
    names = data.problem.columns
    if file is None:
        parsers = json_parsers(read_rows(content, names), names, data)
        sheets, reading = [], Reading()
    else:
        attempt = best_attempt(content, data, file)
        sheets, reading, parsers = attempt.sheets, attempt.reading, {}
        if isinstance(match := attempt.outcome, Match):
            reading, parsers = match.parser.reading, dict.fromkeys(names, match.parser)
    first_row = _first_row(parsers, data) if parsers else {}
    doubts = {doubt for parser in set(parsers.values()) for doubt in parser.doubts}
    return Understood(first_row=first_row, sheets=sheets, reading=reading, doubts=sorted(doubts))


def _first_row(parsers: dict[str, Parser], data: Data) -> dict[str, Label | None]:
    row: dict[str, Label | None] = {}
    trained = trained_columns(data)
    for source in sources_of(data):
        name, parser = source.name, parsers[source.name]
        if source.kind == "category":
            code = codes_of(parser, source, [])[0]
            if code != -1:
                row[name] = None if math.isnan(code) else source.levels[int(code)]
        elif (cell := parser.amounts(name).head(1)).has_nulls():
            row[name] = None
        elif (value := parser.read(name, cell, source.kind)[0]) is not None:
            spread = trained[name].spread_as("date") if source.kind == "date" else None
            row[name] = as_text(value, spread) if spread else value
    return row
