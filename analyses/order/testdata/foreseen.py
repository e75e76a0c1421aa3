"""Counts the stored exceptions of real notebooks that nbcheck and ruff foresee without seeing them.

usage: foreseen.py NBCHECK RUFF FOLDER

A tool foresees an exception if it says that the cell will raise, and one of that type.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

Cell = tuple[str, int]

NAMES = {"NameError", "UnboundLocalError"}
SYNTAX = {"SyntaxError", "IndentationError"}
FORETELLS = {
    "undefined-name": NAMES,
    "out-of-order": NAMES,
    "syntax-error": SYNTAX,
    "F821": NAMES,
    "F823": NAMES,
    "invalid-syntax": SYNTAX,
}


def hide_exceptions(folder: Path) -> dict[Cell, str]:
    """Removes the stored exceptions from a copy of the notebooks, and returns their types."""
    raised = {}
    for path in sorted(folder.rglob("*.ipynb")):
        try:
            notebook = json.loads(path.read_bytes())
            cells = notebook["cells"]
        except (ValueError, KeyError):
            continue
        for number, cell in enumerate(cells, 1):
            errors = [o for o in cell.get("outputs", []) if o.get("output_type") == "error"]
            if errors and errors[0].get("ename") != "KeyboardInterrupt":
                raised[str(path), number] = errors[0].get("ename", "")
                cell["outputs"] = [o for o in cell["outputs"] if o not in errors]
                path.unlink()  # it is a link to the original
                path.write_text(json.dumps(notebook))
    return raised


def report(*command: str) -> Any:
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def foreseen(raised: dict[Cell, str], claims: set[tuple[Cell, str]]) -> Counter[str]:
    """A rule that is not in FORETELLS stands for any exception but theirs."""
    right = {
        cell
        for cell, rule in claims
        if cell in raised and (raised[cell] in FORETELLS[rule] if rule in FORETELLS else raised[cell] not in NAMES | SYNTAX)
    }
    return Counter(raised[cell] for cell in right)


def main(nbcheck: str, ruff: str, folder: str) -> None:
    with tempfile.TemporaryDirectory(dir=Path(folder).resolve().parent) as copy:
        shutil.copytree(folder, copy, copy_function=os.link, dirs_exist_ok=True)
        raised = hide_exceptions(Path(copy))
        paths = sorted({path for path, _ in raised})
        rules = "syntax,undefined-name,out-of-order,expect,misuse"
        findings = report(nbcheck, "analyze", "--format", "json", "--select", rules, *paths)["findings"]
        lints = report(ruff, "check", "--no-cache", "--isolated", "--select", "F", "--output-format", "json", *paths)
    ours = foreseen(raised, {
        ((f["path"], place["cell"]), f["rule"])
        for f in findings
        for place in [f, *(note for note in f["related"] if note["message"] == "called from here")]
    })
    theirs = foreseen(raised, {((f["filename"], f["cell"]), f["code"]) for f in lints if f["code"] in FORETELLS})
    stored = Counter(raised.values())
    print("| Exception | Stored | nbcheck | ruff |\n| --- | --- | --- | --- |")
    for name, count in stored.most_common():
        print(f"| {name} | {count} | {ours[name]} | {theirs[name]} |")
    print(f"| All | {stored.total()} | {ours.total()} | {theirs.total()} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
