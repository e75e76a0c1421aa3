"""Runs programs in the real libraries, and tells at which lines they raise.

Usage: crash_oracle.py SEED COUNT < programs.json. It runs the programs that it is given, and then COUNT generated ones
for each library that is installed. A statement that raises does not stop those after it.
"""

import ast
import contextlib
import importlib.util
import io
import itertools
import json
import random
import re
import sys
import traceback
import warnings
from typing import Any

from crash_grammars import COMMON, GRAMMARS, Grammar

STATEMENTS = 14


class Run:
    """A program that is run as it grows."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.source = ""
        self.raised: dict[int, str] = {}
        self.cut: list[int] = []  # lines in a loop that come after one which raised
        self.variables: dict[str, Any] = {"__name__": "__main__"}

    def add(self, code: str) -> bool:
        """Runs more code, and returns whether all of it ended normally."""
        tree = ast.increment_lineno(ast.parse(code), self.source.count("\n"))
        self.source += code + "\n"
        return False not in [self.execute(statement) for statement in tree.body]

    def execute(self, statement: ast.stmt) -> bool:
        try:
            exec(compile(ast.Module([statement], []), "<program>", "exec"), self.variables)  # noqa: S102
        except Exception as error:  # noqa: BLE001
            for frame in traceback.extract_tb(error.__traceback__):
                if frame.filename == "<program>" and frame.lineno:
                    self.raised[frame.lineno] = f"{type(error).__name__}: {error}"[:200]
            if isinstance(statement, ast.For):
                self.cut += [line.lineno for before, line in itertools.pairwise(statement.body) if before.lineno in self.raised]
            return False
        return True


def expand(template: str, choices: dict[str, list[str]], rng: random.Random) -> str:
    return re.sub(r"\$(\w+)", lambda blank: expand(rng.choice(choices[blank[1]]), choices, rng), template)


def generate(name: str, grammar: Grammar, rng: random.Random) -> Run:
    """Most statements bind a new name. After any other that raises, the state is not what the code says, so it is the last."""
    run = Run(name)
    names: list[str] = []
    run.add("import random\nheads = random.random() < 2\n" + grammar.prelude)
    for i in range(STATEMENTS):
        choices = COMMON | grammar.choices | {"v": names[-4:]}
        if len(names) > 1 and rng.random() < 0.3:
            if not run.add(expand("$control", choices, rng)):
                break
        elif run.add(f"v{i} = " + expand("$new" if len(names) < 2 or rng.random() < 0.2 else "$use", choices, rng)):
            names.append(f"v{i}")
    return run


def is_installed(source: str) -> bool:
    return all(importlib.util.find_spec(module) for module in re.findall(r"^(?:import|from) (\w+)", source, re.MULTILINE))


def main() -> None:
    seed, count = map(int, sys.argv[1:])
    runs = []
    warnings.simplefilter("ignore")
    with contextlib.redirect_stdout(io.StringIO()):
        for name, source in json.load(sys.stdin).items():
            if is_installed(source):
                runs.append(Run(name))
                runs[-1].add(source)
        for name, grammar in GRAMMARS.items():
            if is_installed(grammar.prelude):
                rng = random.Random(seed)
                runs += [generate(name, grammar, rng) for _ in range(max(1, count // grammar.cost))]
    json.dump([{"name": run.name, "source": run.source, "raised": run.raised, "cut": run.cut} for run in runs], sys.stdout)


if __name__ == "__main__":
    main()
