"""Print a notebook whose outputs show frames with awkward names, as the installed pandas and polars do.

A cell's source is JSON: the method of Outputs that reads it, and the frame's true columns and index.
The argument, if any, is a number of further frames with random names.
"""

import io
import json
import random
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd

Json = dict[str, Any]

PLAIN = ["age", "first name", "a&b <c>", "é日本", "it's", 'say "x"', "2020", "x" * 70]
AWKWARD = [" a", "b ", "c  d", "e\tf", "g\nh", "i\rj", "k\xa0l\xa0", "m\\n", "...", "", "&amp;", "(a, b)"]


def cell(method: str, output: Json, columns: list[str], index: list[str], whole: bool) -> Json:
    truth = {"Method": method, "Columns": columns, "Index": index, "Whole": whole}
    return {"cell_type": "code", "source": json.dumps(truth), "outputs": [output]}


def result(value: Any) -> Json:
    data = {"text/plain": repr(value)}
    if hasattr(value, "_repr_html_"):
        data = {"text/html": value._repr_html_()}
    return {"output_type": "execute_result", "data": data}


def pandas_cells(frame: pd.DataFrame, whole: bool) -> Iterator[Json]:
    """Show a frame in every way. If whole, each must be read in full."""
    columns = list(frame.columns)
    yield cell("Table", result(frame), columns, [name for name in frame.index.names if name], whole)
    yield cell("Dtypes", result(frame.dtypes), columns, [], whole)
    for labels in (frame.columns, frame.columns.values, columns):
        yield cell("Labels", result(labels), columns, [], whole)
    for most_rows in (0, 100):  # without and with counts
        printed = io.StringIO()
        with pd.option_context("display.max_info_rows", most_rows):
            frame.info(buf=printed)
        yield cell("Infos", {"output_type": "stream", "name": "stdout", "text": printed.getvalue()}, columns, [], whole)


def cells(names: list[str], whole: bool) -> Iterator[Json]:
    yield from pandas_cells(pd.DataFrame(np.zeros((1, len(names))), columns=names), whole)
    if find_spec("polars"):
        import polars as pl

        yield cell("Table", result(pl.DataFrame({name: [1] for name in names})), names, [], whole)


def all_cells(count: int) -> Iterator[Json]:
    yield from cells(PLAIN, True)
    yield from cells(AWKWARD, False)
    yield from cells([f"c{i}" for i in range(130)], False)
    frame = pd.DataFrame({"a": [1], "b": ["x"], "c": pd.to_datetime(["2020-01-01"], utc=True), "d": [True]})
    axis = frame.rename_axis(columns="axis")
    for other in (axis, axis.set_index(["a", "b"]), frame.set_index("a", append=True), frame.iloc[:0]):
        yield from pandas_cells(other, True)
    pieces = [*"ab1 '\",[]()<>&\\\t\n.é日\xa0", "  ", "int64", " non-null "]
    rng = random.Random(0)
    for _ in range(count):
        names = {"".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(rng.randint(1, 3))}
        yield from cells(sorted(names), False)


if __name__ == "__main__":
    pd.set_option("display.max_columns", 20)
    lines = ",\n".join(json.dumps(c) for c in all_cells(int(sys.argv[1]) if sys.argv[1:] else 0))
    print(f'{{"nbformat": 4, "cells": [\n{lines}\n]}}')
