"""Where a file's header and rows are."""

import bz2
import gzip
import io
import lzma
import zipfile

import numpy as np
import pytest
import xlsxwriter

from mlplab.errors import BadInputError
from mlplab.spec import limits
from mlplab.spec.tables import Reading
from mlplab.tables.formats import read_grid
from mlplab.tables.layout import find_body
from tests.support.tables import as_csv, contents, kinds

ROWS = "0.5,-1.5,u\n1.5,2.5,v\n2.5,0.25,u\n3.5,4.5,v\n"
CLEAN = f"a,b,y\n{ROWS}"
MEANT = {"a": [0.5, 1.5, 2.5, 3.5], "b": [-1.5, 2.5, 0.25, 4.5], "y": ["u", "v", "u", "v"]}
ARFF = "% Plots\n@RELATION p\n@attribute a real\n@attribute 'b' real\n@attribute y{u,v}\n\n@data\n"


def zipped(**files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()


def merged(rows, ranges, down=0, across=0):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        book.add_worksheet("cover")
        sheet = book.add_worksheet("plots")
        for top, left, bottom, right in ranges:
            sheet.merge_range(top + down, left + across, bottom + down, right + across, "")
        for at, row in enumerate(rows):
            sheet.write_row(at + down, across, row)
    return file.getvalue()


FORMS = {
    "a comment as wide as the table": f"# made by logger, v2, site north\n{CLEAN}",
    "comments": f"#logger 2; north; 5\n# a\n#\n# b\n# c\n# d\n# e\n{CLEAN}# end\n",
    "a comment between rows": CLEAN.replace("2.5,0.25", "# restarted\n2.5,0.25"),
    "orange": f"a,b,y\ncontinuous,continuous,discrete\n,,class\n{ROWS}".replace(",", "\t"),
    "orange in short": f"a,b,y\nc,c,u v\n,,c\n{ROWS}".replace(",", "\t").replace("u v", "d"),
    "dashes for units": f"a,b,y\n-,-,\n{ROWS}",
    "orange with levels": f"a,b,y\nc,0 1,d\n,,class\n{ROWS}".replace(",", "\t"),
    "one unit": f"a,b,y\n-,$,-\n{ROWS}",
    "spaces and tabs": CLEAN.replace(",", "   ").replace("   u", "\tu").replace("   v", "\tv"),
    "tabs here and there": CLEAN.replace(",", " ").replace("1.5 2.5", "1.5\t2.5"),
    "trailing spaces": CLEAN.replace(",", " ").replace("u\n", "u \n"),
    "a comment over spaces": "# made by logger\n" + CLEAN.replace(",", " "),
    "arff": ARFF + ROWS.replace("u", " 'u'") + "% The end\n",
    "gz": gzip.compress(CLEAN.encode(), mtime=0),
    "bz2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": zipped(**{"a/plots.csv": CLEAN, "__MACOSX/._plots.csv": "x", "README.txt": "Plots"}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_means_the_same(upload, form):
    table = upload(FORMS[form])
    assert (contents(table), table.doubts) == (MEANT, [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped(one=CLEAN, two=CLEAN), 'holds "one", "two"'),
        (FORMS["gz"][:-12], "damaged"),
        (gzip.compress(b""), "empty"),
        (ARFF + "{0 1, 2 u}\n", "Line 8 is in ARFF's sparse form"),
        (ARFF, "no rows"),
    ],
    ids=range(5),
)
def test_refusals(upload, content, message):
    with pytest.raises(BadInputError, match=message):
        upload(content)


def test_unpacking_stops_at_the_limit(upload, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1 << 20)
    with pytest.raises(BadInputError, match="more than 1 MB"):
        upload(gzip.compress(CLEAN.encode() * 30_000))


@pytest.mark.parametrize("separator", ["\t", " ", ","])
def test_row_names_as_r_writes_them(upload, separator):
    lines = [f'"r{at}",{row}' for at, row in enumerate(ROWS.split())]
    table = upload("\n".join(['"a","b","y"', *lines]).replace(",", separator))
    assert contents(table) == {"column 1": ["r0", "r1", "r2", "r3"], **MEANT}


@pytest.mark.parametrize(
    ("first", "is_header"),
    [
        ("variety,900,902,904", True),
        ("oat,400.5,455,610", True),
        (",1,2,3", True),
        ("oat,1990,2000,2015", True),
        ("variety,2024-01,2024-02,2024-03", True),
        ("# variety,a,b,c", True),
        ("#,a,b,c", True),
        ("oat,1,2,3", False),
        ("corn,0.5,0.7,1.4", False),
    ],
)
def test_a_header_of_numbers(upload, first, is_header):
    rows = [[["oat", "rye"][n % 2], n / 4, n / 5, n / 8] for n in range(10)]
    assert upload(f"{first}\n{as_csv(rows)}").rows == 11 - is_header


def test_the_same_years_under_several_headings(upload):
    rows = as_csv([f"S{n}", 1500 + 200 * n, 7 * n, n, n % 2] for n in range(6))
    table = upload(f",Sales,,Cost,\nshop,2022,2023,2022,2023\n{rows}")
    assert list(kinds(table)) == ["shop", "Sales 2022", "Sales 2023", "Cost 2022", "Cost 2023"]
    assert upload("2022,2023,2022,2023\n2019,2021,2020,2024\n2018,2020,2021,2022\n").rows == 3


def test_cells_with_units_are_no_header(upload):
    assert upload("60 kg,a\n61 kg,b\n62 kg,c\n").rows == 3


def test_quoted_text_after_spaces_and_a_tab(upload):
    table = upload('18.0   8  ?\t"ford torino"\n15.0   4  90\t"audi 100 ls"\n' * 2)
    assert list(kinds(table).values()) == ["number", "number", "number", "category"]


@pytest.mark.parametrize("place", [(0, 0), (2, 3)])
def test_merged_cells_and_headings(upload, place):
    rows = [
        ["Harvest of the year"],
        ["plot", "Leaf", None, "Root", None, "yield"],
        [None, "length", "mass", "length", "mass"],
        *([plot, n, n / 2, n / 4, n / 8, n % 2] for n, plot in enumerate(["N", None, "S", None])),
    ]
    ranges = [(0, 0, 0, 5), (1, 0, 2, 0), (1, 1, 1, 2), (1, 3, 1, 4), (1, 5, 2, 5), (3, 0, 4, 0)]
    table = upload(merged(rows, ranges, *place))
    names = ["plot", "Leaf length", "Leaf mass", "Root length", "Root mass", "yield"]
    assert (list(kinds(table)), contents(table)["plot"]) == (names, ["N", "N", "S", None])
    assert list(kinds(upload(as_csv(rows[1:])))) == names


@pytest.mark.parametrize(
    "upper", [",Leaf,,Root,\nplot,", "plot,Leaf,Leaf,Root,Root\n,", "plot,Leaf,,Root,\nplot,"]
)
def test_headings_over_names(upload, upper):
    text = f"{upper}length,mass,length,mass\n" + "N,1,2,3,4\nS,2,4,6,7\n" * 2
    names = ["plot", "Leaf length", "Leaf mass", "Root length", "Root mass"]
    assert list(kinds(upload(text))) == names
    assert list(find_body(read_grid(text.encode(), Reading()), names[1:]).cells) == names


@pytest.mark.parametrize(
    ("first", "last", "count"),
    [
        ("H1,,#N/A,#N/A,,No", "", 4),
        ("H1,unknown,unknown,,,", "", 4),
        (",?,-,,,", "", 4),
        ("", "Mary Ann Lee,,,,,", 4),
        ("", "Mary", 4),
        (",tbd,,,,", "", 4),
        (",tbd,open,,,", "", 4),
        (",-,,-,,", "", 4),
        ("", "Acme (UK): north,,,,,", 4),
        ("", "The old mill by the river,,,,,", 4),
        ("", ",,,,,\nPrinted: Monday,,,,,\nBy: Ann,,,,,", 3),
        (",kg,cm,,,", "", 3),
        ("-,$,-,-,-,-", "", 3),
        (",m²,EUR,,,", "", 3),
        ("", "Total,6,60,3,,", 3),
        ("", "Source: the survey", 3),
    ],
)
def test_no_row_to_predict_is_dropped(first, last, count):
    rows = "".join(f"H{n},{n},{n}0,1,north,Yes\n" for n in (2, 3, 4))
    text = f"name,AREA,rent,rooms,town,lift\n{first}\n".replace("\n\n", "\n") + rows + last
    body = find_body(read_grid(text.encode(), Reading()), ["area"], keeps_all_rows=True)
    assert len(body.lines) == count


@pytest.mark.parametrize("has_header", [False, True])
def test_pictures_with_their_label_in_front(server, has_header):
    pixels = np.random.default_rng(0).integers(256, size=(40, 784))
    pixels[:, -5:] = 0
    header = [["label", *(f"{n // 28 + 1}x{n % 28 + 1}" for n in range(784))]] * has_header
    rows = [[at % 10, *row] for at, row in enumerate(pixels.tolist())]
    table = server.upload(as_csv(header + rows)).raise_for_status().json()
    assert (table["rows"], len(table["columns"])) == (40, 785)
    assert table["likely_target"] == table["columns"][0]["name"]
