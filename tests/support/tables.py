import csv
import io
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import numpy as np
import xlsxwriter

from mlplab.spec.data import UploadData
from mlplab.spec.table_folder import TableFolder
from mlplab.tables import stored

_SCRATCH = TemporaryDirectory()
TABLES = TableFolder(Path(_SCRATCH.name))
"""Where the fixture `upload` keeps its tables."""


def upload_data(**document):
    return UploadData.model_validate(document, context=TABLES)


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def xlsx(**sheets):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "d/m/yy h:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return file.getvalue()


def contents(table):
    """Each column's cells as they were understood, with None for a blank."""
    data, columns = SimpleNamespace(table=table, tables=TABLES, kinds={}), {}
    for column in table.columns:
        is_amount = column.kind in ("number", "date") or bool(column.spread and not column.levels)
        cells = stored.load(data, column.name, "values" if is_amount else "codes").tolist()
        columns[column.name] = [
            None if np.isnan(cell) else cell if is_amount else column.levels[int(cell)]
            for cell in cells
        ]
    return columns


def kinds(table):
    return {column.name: column.kind for column in table.columns}


def houses(rows=200, seed=0):
    """The price follows from the area and the town. The number of the door means nothing."""
    rng = np.random.default_rng(seed)
    table = [["id", "area", "town", "door", "sold", "price", "dear"]]
    for number in range(1, rows + 1):
        area, town = round(rng.uniform(40, 160), 1), ["north", "south", "west"][rng.integers(3)]
        price = round(100_000 + 1000 * area + 40_000 * (town == "west") + rng.normal(0, 2000))
        day = np.datetime64("2021-01-01") + rng.integers(700)
        dear = "Yes" if price + rng.normal(0, 10_000) > 230_000 else "No"
        table.append([number, area, town, rng.integers(90), day, price, dear])
    return table
