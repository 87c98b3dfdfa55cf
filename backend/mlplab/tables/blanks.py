"""What people write in a cell that has no value."""

ANYWHERE = ["NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "#N/A", "<NA>", "NaT", "\\N"]
# Among words, these may be meant: "None" can be a category.
AMONG_VALUES = [
    *("na", "n.a.", "N.A.", "none", "None", "NONE", "Null", "NAN", "nil", "missing", "无", "缺失"),
    *("-", "--", "–", "—", ".", "/", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!"),
]
