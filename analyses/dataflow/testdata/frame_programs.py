"""Writes random programs on frames as lines of JSON, each step with the table that it really leaves in `df`.

Usage: frame_programs.py SEED COUNT

The steps are drawn from the grammars beside this file. One that raises is drawn anew, so every program runs.
"""

import json
import math
import os
import pickle
import random
import re
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl

Column = dict[str, Any]

PLAIN_NAMES = ["a", "b", "c", "d", "e", "Net Sum"]
LIBRARY_NAMES = ["index", "level_0", "count", "size", "len", "value", "variable", "a_x", "a_right", "literal"]
MAX_STEPS, MAX_TRIES, MAX_CELLS, DRAFTS = 5, 60, 2000, 12


def pandas_type(values: Any) -> str:
    if isinstance(values.dtype, pd.CategoricalDtype):
        return "category"
    if values.dtype == object and values.isna().all():
        return "empty"
    if values.dtype.kind in "OUS" and all(isinstance(value, str) for value in values.dropna()):
        return "text"
    return {"i": "number", "u": "number", "f": "number", "b": "boolean", "M": "time"}.get(values.dtype.kind, "other")


def polars_type(dtype: Any) -> str:
    if dtype.is_numeric():
        return "number"
    names = {"Boolean": "boolean", "String": "text", "Date": "time", "Datetime": "time", "Categorical": "category"}
    return names.get(dtype.base_type().__name__, "other")


def column(label: Any, kind: str) -> Column:
    return {"name": label if isinstance(label, str) else "", "type": kind}


def describe(table: Any) -> dict[str, Any]:
    """Raises for what is no table."""
    if isinstance(table, pl.Series):
        return {"single": True, "columns": [column(table.name, polars_type(table.dtype))]}
    if isinstance(table, pl.DataFrame | pl.LazyFrame):
        return {"columns": [column(name, polars_type(dtype)) for name, dtype in table.lazy().collect().schema.items()]}
    if not isinstance(table, pd.Series | pd.DataFrame) or table.size > MAX_CELLS:
        raise TypeError("not a small table")
    index = [column(name, pandas_type(table.index.get_level_values(i))) for i, name in enumerate(table.index.names)]
    if isinstance(table, pd.Series):
        return {"single": True, "columns": [column(table.name, pandas_type(table))], "index": index}
    labels = table.columns.get_level_values(0)
    shape = {"columns": [column(label, pandas_type(table.iloc[:, i])) for i, label in enumerate(labels)], "index": index}
    flags = {"nested": isinstance(table.columns, pd.MultiIndex), "namedAxis": table.columns.name is not None}
    return shape | {flag: True for flag, holds in flags.items() if holds}


def read_grammar(library: str) -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {}
    for name in ("common", library):
        for line in Path(__file__).with_name(f"{name}.grammar").read_text().splitlines():
            if line.startswith("  "):
                rules[next(reversed(rules))].append(line.strip())
            elif line.endswith(":") and not line.startswith("#"):
                rules[line[:-1]] = []
    return rules


def attributes(code: str) -> list[str]:
    return re.findall(r"\.([a-zA-Z_]\w*)", code)


class Writer:
    """Expands a grammar, with the names that the present tables have."""

    def __init__(self, library: str, rng: random.Random) -> None:
        self.rules, self.rng = read_grammar(library), rng
        self.written: Counter[str] = Counter()  # how often each attribute stood in a step
        self.bound: dict[str, str] = {}
        self.tables: dict[str, dict[str, Any]] = {}

    def write(self, rule: str, tables: dict[str, dict[str, Any]]) -> str:
        """Half of the time, takes that of several drafts which has the rarest call."""
        self.tables = tables
        drafts = [self.draft(rule) for _ in range(self.rng.choice([1, DRAFTS]))]
        step = min(filter(None, drafts), key=lambda d: min((self.written[a] for a in attributes(d)), default=math.inf))
        self.written.update(attributes(step))
        return step

    def draft(self, rule: str) -> str | None:
        self.bound = {}
        try:
            return self.expand("$" + rule).replace("\\n", "\n")
        except (IndexError, ValueError):  # the table has no column of the kind that is wanted
            return None

    def choose(self, options: list[str]) -> str:
        """Prefers the options with many variants."""
        return self.rng.choices(options, [1 + option.count("|") + option.count("$") for option in options])[0]

    def expand(self, text: str) -> str:
        while innermost := re.search(r"<<((?:(?!<<).)*?)>>", text):
            text = text[: innermost.start()] + self.choose(innermost[1].split("|")) + text[innermost.end() :]
        return re.sub(r"\$([a-z_]+)(\d?)", lambda symbol: self.symbol(symbol[1], symbol[2]), text)

    def symbol(self, name: str, digit: str) -> str:
        if not digit or name + digit not in self.bound:
            self.bound[name + digit] = self.expand(self.choose(self.rules[name])) if name in self.rules else self.terminal(name)
        return self.bound[name + digit]

    def names(self, variable: str, part: str = "columns", kind: str | None = None) -> list[str]:
        return [c["name"] for c in self.tables[variable].get(part, []) if c["name"] and kind in (None, c["type"])]

    def terminal(self, name: str) -> str:
        rng = self.rng
        match name:
            case "new":
                return repr(rng.choice(["n", "m", "p"] * 4 + PLAIN_NAMES + LIBRARY_NAMES))
            case "dict":
                names = dict.fromkeys(rng.sample(PLAIN_NAMES, rng.randint(3, 5)) + rng.sample(LIBRARY_NAMES, rng.random() < 0.2))
                return "{" + ", ".join(f"{name!r}: {self.expand('$values')}" for name in names) + "}"
            case "names":
                return repr(rng.sample([*"pqrstuvw", *PLAIN_NAMES], len(self.tables["df"]["columns"])))
            case "word":
                return rng.choice([name for name in self.names("df") if name.isidentifier()])
            case "per_row":
                return f"[{self.expand('$scalar')}] * len(df)"
        pool = self.pool(name.removesuffix("s"))
        text = repr(rng.sample(pool, rng.randint(1, min(3, len(pool)))) if name.endswith("s") else rng.choice(pool))
        return f"hide({text})" if rng.random() < 0.04 else text

    def pool(self, name: str) -> list[str]:
        match name:
            case "col":
                return self.names("df")
            case "level":
                return self.names("df", "index")
            case "key":
                return self.names("df") + self.names("df", "index")
            case "other":
                return self.names("other") + self.names("other", "index")
            case "shared":
                return [key for key in self.pool("key") if key in self.pool("other")]
            case "number" | "text" | "boolean" | "time" | "category":
                return self.names("df", kind=name)
        raise SystemExit(f"the grammar has no ${name}")


def hide(value: Any) -> Any:
    """The analysis does not see this function, so its result is not known."""
    return value


def run(code: str, saved: bytes) -> dict[str, Any]:
    """Starts from pickled variables, since a copy would share its labels with a step that changes them and raises."""
    scope = {"hide": hide} | pickle.loads(saved)
    exec(code, scope)  # noqa: S102 (the code is this script's own)
    if "apply" in code and len(scope["df"]) == 0:
        raise ValueError("the function may not have run")
    return {name: scope[name] for name in ("df", "other")}


def write_program(writer: Writer) -> list[dict[str, Any]]:
    imports = writer.write("imports", {})
    steps: list[dict[str, Any]] = [{"code": imports}]
    saved = pickle.dumps({})
    tables: dict[str, dict[str, Any]] = {}
    length = 2 + writer.rng.randint(1, MAX_STEPS)
    for _ in range(MAX_TRIES):
        rule = "start" if not tables else "series_step" if tables["df"].get("single") else "frame_step"
        try:
            step = writer.write(rule, tables)
            # Every path through the step must run. The last one counts.
            for code in dict.fromkeys(step.replace("ROUNDS", f"hide({n})") for n in writer.rng.sample(range(3), 3)):
                variables = run(f"{imports}\n{code}", saved)
            tables, saved = {name: describe(table) for name, table in variables.items()}, pickle.dumps(variables)
        except (Exception, pl.exceptions.PanicException):  # noqa: BLE001, S112 (a random step can fail in any way)
            continue
        steps.append({"code": code, "table": tables["df"]})
        if len(steps) == length:
            break
    return steps


def main() -> None:
    seed, count = int(sys.argv[1]), int(sys.argv[2])
    warnings.simplefilter("ignore")
    np.random.seed(seed)
    pl.set_random_seed(seed)
    rng = random.Random(f"{seed} {pd.__version__}")
    writers = {library: Writer(library, rng) for library in ("pandas", "polars")}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for i in range(count):
            library = pl if i % 4 == 3 else pd
            steps = write_program(writers[library.__name__])
            print(json.dumps({"library": f"{library.__name__} {library.__version__}", "steps": steps}))


if __name__ == "__main__":
    main()
