"""Runs lists of cells, each list in a fresh namespace. Reads them as JSON, and writes what each cell did."""

import contextlib
import io
import json
import os
import sys
import tempfile
import warnings
from typing import Any

import numpy as np
import pandas as pd


def plain(value: Any) -> Any:
    """Returns what two runs can be compared by."""
    if isinstance(value, pd.DataFrame):
        return [list(value.columns), list(value.index), value.values.tolist()]
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, (int, float, list, dict)):
        return value
    if type(value).__name__ == "Box":
        return vars(value)
    return None


def run(cells: list[str]) -> dict[str, Any]:
    """Stops after the first cell that raises."""
    names: dict[str, Any] = {}
    printed = []
    raised = ""
    for cell in cells:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            try:
                exec(cell, names)  # noqa: S102
            except Exception as error:  # noqa: BLE001
                raised = type(error).__name__
        printed.append(output.getvalue() + raised)
        if raised:
            break
    variables = {name: plain(value) for name, value in sorted(names.items()) if not name.startswith("_")}
    return {"Printed": printed, "Raised": raised, "Variables": repr(variables)}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        json.dump([run(cells) for cells in json.load(sys.stdin)], sys.stdout)
