"""Write random data files into a folder, and say what pandas and polars make of each.

Usage: reader_oracle.py FOLDER COUNT [SEED]. The verdicts go to FOLDER/cases.jsonl, for differential_test.go.
"""

import datetime
import json
import random
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
import polars as pl

Options = dict[str, Any]

KINDS = ["Present", "Float", "Integer", "Date", "OneOf", "Between", "Unique", "Numeric", "Textual", "Temporal"]
ACTIONS = ["Replace", "Lookup", "Substitute", "Rewrite", "Strip", "StripLeft", "StripRight", "Lower", "Upper", "Coerce"]
POOLS = [
    ["1", "2", "3", "0", "-1", "10", "007"],
    ["1", "1.0", "2.5", "-0.5", "1e3", ".5", "3.", "0.1"],
    ["a", "b", "A", " a", "b ", "é", "x y", "$5"],
    ["True", "False", "true", "FALSE"],
    ["2020-01-02", "2021-12-31", "2020-1-5"],
    ["01/02/2020", "13/02/2020", "2/28/2021", "02/13/2020"],
    ["2020-01-02 10:00:00", "2020-01-02 23:59:59", "2020-01-02T10:00:00", "2020-01-02 10:00"],
    ["1,5", "1,234", "2", "1.234,5", "12,345.6"],
    ["20200102", "20201340", "2020111"],
]
ODD = [
    "", "", "", "NA", "nan", "NAN", "null", "None", "?", "-", " ", " 1", "1 ", "+1", "inf", "-Infinity", "1_0", "1e", "0x1",
    "99999999999999999999", "1e999", "yes", "no", 'a"b', "a\nb", "a#b", "a\\b", "2020-02-30", "3 Jan 2020", "NaT", "-1.0", "١",
]  # fmt: skip
NAMES = ["a", "b", "c", "d", "e"]
FORMATS = ["", "", "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%Y%m%d", "%Y-%m-%d %H:%M:%S", "%d %b %Y", "ISO8601", "mixed"]
STEPS: list[tuple[str, list[Any], list[Any]]] = [
    ("Replace", ["?", "-"], [None, None]), ("Replace", [None], [0]), ("Replace", [1, "a"], [2, "b"]),
    ("Lookup", ["a", "b", "1"], [1, 2, 3]), ("Lookup", [1, 2], ["a", "b"]), ("Lookup", [True, False], [1, 0]),
    ("Substitute", [","], [""]), ("Rewrite", [r"[$,\s]"], [""]), ("Rewrite", [r"(\d),(\d)"], [r"\1.\2"]),
    ("Strip", [], []), ("StripLeft", ["$ "], []), ("Lower", [], []), ("Coerce", [], []),
]  # fmt: skip

chance = random.Random()
pick = chance.choice


def sometimes(probability: float) -> bool:
    return chance.random() < probability


def some(choices: dict[str, list[Any]], probability: float) -> Options:
    return {name: pick(values) for name, values in choices.items() if sometimes(probability)}


def grid() -> list[list[str]]:
    pools = [pick(POOLS) for _ in range(chance.randint(1, 4))]
    oddness = pick([0, 0.05, 0.2])
    header = [pick(["a", "", "a.1", " b"]) if sometimes(0.08) else name for name in NAMES[: len(pools)]]
    return [header] + [[pick(ODD if sometimes(oddness) else pool) for pool in pools] for _ in range(chance.randint(0, 7))]


def write_csv(path: Path, separator: str, encoding: str) -> None:
    def spell(field: str) -> str:
        risky = any(c in field for c in separator + '"\n')
        return '"' + field.replace('"', '""') + '"' if sometimes(0.95 if risky else 0.05) else field

    lines = []
    for row in grid():
        if sometimes(0.06):
            lines.append(pick(["", " ", "# note", "title", " # x", '"', '"a"b', "\t", '""']))
        row = pick([row[:-1], [*row, "9"], [*row, ""]]) if sometimes(0.06) else row
        lines.append(separator.join(map(spell, row)) + (pick([" ", "#x", separator]) if sometimes(0.02) else ""))
    end = pick(["\n"] * 6 + ["\r\n"] * 3 + ["\r"])
    text = end.join(lines) + pick([end, end, "", end * 2])
    path.write_bytes(text.encode(pick(["latin-1", "utf-8-sig"]) if sometimes(0.06) else encoding, "replace"))


def grid_options() -> Options:
    return some({
        "header": [None, 0, 0, 1], "names": [NAMES[:n] for n in range(1, 6)], "index_col": [0, 0, 1, "a", False, [0, 1], ["b"]],
        "usecols": [["a"], ["b", "a"], ["a", "c"], [0], [0, 1], [2, 0]], "skiprows": [1, 2, [1], [0, 2]], "nrows": [0, 1, 3],
        "skipfooter": [1, 2], "na_values": ["?", ["?", "-", -1], {"a": ["1"]}, {"b": "a"}, {0: [2]}], "keep_default_na": [False],
        "na_filter": [False], "decimal": [","], "thousands": [",", "."], "true_values": [["yes", "a"]], "false_values": [["no", "b"]],
        "parse_dates": [["a"], ["b"], [0], True],
        "dtype": ["str", "object", "float", *({key: dtype} for key in ["a", "b", 0] for dtype in ["int", "float32", "Int64", "bool", "category", "str", "int8"])],
    }, 0.08)  # fmt: skip


def pandas_csv(path: Path) -> tuple[str, Options]:
    options = grid_options() | some({
        "comment": ["#"], "skip_blank_lines": [False], "skipinitialspace": [True], "quotechar": ["'"], "quoting": [3, 1], "escapechar": ["\\"],
        "doublequote": [False], "encoding": ["utf-8", "latin-1", "cp1252", "utf-16", "ascii", "utf-8-sig"], "encoding_errors": ["replace", "ignore"],
        "on_bad_lines": ["skip"], "engine": ["python", "python", "c", "pyarrow"],
    }, 0.08)  # fmt: skip
    written, options["sep"] = pick([(",", ",")] * 5 + [(";", ";"), ("\t", "\t"), (" ", " "), (" ", r"\s+"), ("::", "::"), (", ", r",\s*"), (";", ",")])
    write_csv(path, written, options.get("encoding", "utf-8"))
    return "read_csv", options


def polars_csv(path: Path) -> tuple[str, Options]:
    options = some({
        "has_header": [False], "columns": [["a"], ["b", "a"], [0]], "new_columns": [["b"], ["e", "d"]], "comment_prefix": ["#"], "quote_char": [None],
        "skip_rows": [1], "null_values": ["NA", ["?", "1"], {"a": "?"}], "n_rows": [2], "infer_schema_length": [0, 2, 2, None], "decimal_comma": [True],
        "truncate_ragged_lines": [True], "encoding": ["utf8-lossy", "latin-1"], "schema_overrides": [{"a": dtype} for dtype in [pl.Int64, pl.Float64, pl.String]],
    }, 0.1)  # fmt: skip
    options["separator"] = pick(",;")
    write_csv(path, options["separator"], "utf-8")
    return "pl.read_csv", options


def typed(field: str) -> Any:
    if sometimes(0.15):
        return field
    for convert in (int, float, datetime.datetime.fromisoformat, {"True": True, "False": False, "": None}.__getitem__):
        try:
            value = convert(field)
        except (ValueError, KeyError):
            continue
        return value if str(value) not in ("nan", "inf", "-inf") else None
    return field


def pandas_excel(path: Path) -> tuple[str, Options]:
    book = openpyxl.Workbook()
    for number, row in enumerate(grid()):
        if sometimes(0.06):
            book.active.append(pick([[], ["title"], [None, None, None, None, 1], ["#DIV/0!"]]))
        book.active.append([typed(field) if number else field or None for field in row])
    book.save(path)
    return "read_excel", grid_options() | some({"sheet_name": ["Sheet", "other", 1], "usecols": ["A:B", "A,C"]}, 0.05)


def records() -> list[dict[str, Any]]:
    def plain(field: str) -> Any:
        return field if isinstance(value := typed(field), datetime.datetime) else value

    return [{name: plain(field) for name, field in zip(NAMES, row, strict=False)} for row in grid()[1:]]


def any_json(path: Path) -> tuple[str, Options]:
    rows = records()
    names = list(rows[0]) if rows else []
    sparse = [{name: value for name, value in row.items() if sometimes(0.9)} for row in rows]
    lines = "".join(json.dumps(row) + "\n" for row in sparse)
    forms: list[tuple[str, Options, str]] = [
        ("read_json", {}, json.dumps(sparse)),
        ("read_json", {"lines": True} | some({"nrows": [2]}, 0.2), lines),
        ("read_json", {}, json.dumps({name: {str(i): row[name] for i, row in enumerate(rows)} for name in names})),
        ("read_json", {"orient": "split"}, json.dumps({"columns": names, "data": [list(row.values()) for row in rows]})),
        ("pl.read_json", {}, json.dumps(sparse)),
        ("pl.read_ndjson", {}, lines),
    ]
    reader, options, text = pick(forms)
    path.write_text(text)
    return reader, options


def any_parquet(path: Path) -> tuple[str, Options]:
    write_csv(path, ",", "utf-8")
    frame = attempt(lambda: pd.read_csv(path, **some({"index_col": [0], "dtype": [{"a": "category"}], "parse_dates": [["a"]]}, 0.2)))
    if frame is not None:
        attempt(lambda: frame.to_parquet(path, row_group_size=3) if sometimes(0.7) else pl.from_pandas(frame).write_parquet(path))
    return pick(["read_parquet", "pl.read_parquet"]), some({"columns": [["b", "a"], ["a"]]}, 0.3)


def attempt(action: Callable[[], Any]) -> Any:
    try:
        return action()
    except Exception:  # noqa: BLE001
        return None


def condition(names: list[str], kinds: list[str]) -> Options:
    kind = pick(kinds)
    steps = [{"Action": ACTIONS.index(a) + 1, "Old": old, "New": new} for a, old, new in chance.sample(STEPS, pick([0, 0, 0, 1, 1, 2]))]
    return {
        "Column": pick(names), "Kind": KINDS.index(kind) + 1, "Steps": steps, "Missing": sometimes(0.5), "Min": 0, "Max": pick([1, 2.5]),
        "Above": sometimes(0.3), "Values": pick([[1, 2, 0.1], ["a", "b", "1"], [True], ["True", "2.5"]]),
        "Format": pick(FORMATS) if kind == "Date" else "", "With": [pick(names)] if kind == "Unique" and sometimes(0.3) else [],
    }  # fmt: skip


def stepped(frame: pd.DataFrame, c: Options) -> pd.Series:
    column = frame[c["Column"]]
    for step in c["Steps"]:
        old, new = step["Old"], step["New"]
        match ACTIONS[step["Action"] - 1]:
            case "Replace":
                column = column.astype(object)
                column = column.fillna(new[0]) if old == [None] else column.replace(old, [float("nan") if v is None else v for v in new])
            case "Lookup":
                column = column.map(dict(zip(old, new, strict=True)))
            case "Substitute" | "Rewrite" as action:
                column = column.str.replace(old[0], new[0], regex=action == "Rewrite")
            case "Strip":
                column = column.str.strip()
            case "StripLeft":
                column = column.str.lstrip(old[0])
            case "Lower":
                column = column.str.lower()
            case "Coerce":
                column = pd.to_numeric(column, errors="coerce")
    return column


def passes(column: pd.Series, c: Options) -> pd.Series:
    def test(value: Any) -> bool:
        kind = KINDS[c["Kind"] - 1]
        if pd.isna(value):
            return kind == "Float" or kind in ("OneOf", "Between") and not c["Missing"]
        if kind in ("Float", "Integer"):
            return attempt(lambda: (float if kind == "Float" else int)(value)) is not None
        if kind == "Between" and not isinstance(value, str):
            return bool((value > c["Min"] if c["Above"] else value >= c["Min"]) and value <= c["Max"])
        return kind != "OneOf" or value in c["Values"]

    return pd.Series([test(value) for value in column.tolist()], index=column.index, dtype=bool)


def offenders(frame: pd.DataFrame, e: Options) -> int:
    column = stepped(frame, e)
    bound = pd.Series([i >= e["From"] for i in range(len(frame))], index=frame.index, dtype=bool)
    for c in e["Where"]:
        bound &= passes(stepped(frame, c), c) != c["Negated"]
    column = column[bound]
    match KINDS[e["Kind"] - 1]:
        case "Date":
            raises = attempt(lambda: pd.to_datetime(column, format=e["Format"] or None)) is None
            return len(column) * raises
        case "Unique":
            return int(pd.concat([column, *(frame[name][bound] for name in e["With"])], axis=1, ignore_index=True).duplicated().sum())
        case "Numeric":
            return sum(isinstance(value, str) for value in column)
        case "Textual":
            return len(column) * (attempt(lambda: column.str) is None)
        case "Temporal":
            return len(column) * (attempt(lambda: column.dt) is None)
    return int((~passes(column, e)).sum())


def type_of(column: pd.Series) -> str:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return "category"
    inferred = pd.api.types.infer_dtype(column)
    return {"string": "text", "integer": "number", "floating": "number", "datetime64": "time"}.get(inferred, inferred) if column.notna().any() else ""


def verdict(path: Path, reader: str, options: Options) -> Options:
    polars = reader.startswith("pl.")
    try:
        frame = getattr(pl if polars else pd, reader.removeprefix("pl."))(path, **options)
        frame = frame.to_pandas() if polars else frame
    except (Exception, pl.exceptions.PanicException) as error:  # noqa: BLE001
        return {"Error": repr(error)}
    frame = frame.reset_index(drop=True) if (index := [name for name in frame.index.names if isinstance(name, str)]) == [] else frame
    names = [name for name in frame.columns if isinstance(name, str)]
    result: Options = {"Columns": names, "Others": len(frame.columns) - len(names), "Index": index, "Types": {}, "Checks": []}
    if names and frame.columns.is_unique:
        frame = frame.reset_index(drop=True)
        result["Types"] = {name: type_of(frame[name]) for name in names}
        for _ in range(12):
            where = [condition(names, ["Present", "OneOf", "Between"]) | {"Negated": sometimes(0.3)}] if sometimes(0.2) else []
            e = condition(names, KINDS) | {"Where": where, "From": pick([0, 0, 0, 1])}
            count = attempt(lambda e=e: offenders(frame, e))  # type: ignore[misc]
            result["Checks"].append(e | {"Offenders": -1 if count is None else count})
    return result


def portable(value: Any) -> Any:
    """Write a dict as its pairs, so that a key can be a number."""
    return {"pairs": list(value.items())} if isinstance(value, dict) else value


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    chance.seed(sys.argv[3] if len(sys.argv) > 3 else "0")
    warnings.simplefilter("ignore")
    with (folder / "cases.jsonl").open("w") as out:
        for number in range(int(sys.argv[2])):
            make = pick([pandas_csv] * 10 + [polars_csv] * 3 + [pandas_excel] * 2 + [any_json] * 2 + [any_parquet])
            path = folder / f"{number}.{'xlsx' if make is pandas_excel else 'data'}"
            reader, options = make(path)
            case = {"Path": path.name, "Reader": reader, "Options": {name: portable(value) for name, value in options.items()}}
            print(json.dumps(case | verdict(path, reader, options), default=str), file=out)


if __name__ == "__main__":
    main()
