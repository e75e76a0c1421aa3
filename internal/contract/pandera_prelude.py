"""What notebooks expect of their inputs, as pandera schemas. Written by nbcheck.

Load a file with the call in its schema's description, then: SCHEMAS[path].validate(frame, lazy=True).
Convert a polars frame with to_pandas() first.
"""

import math
import re
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
import pandera.pandas as pa

# A value that cannot be followed through a step. A test gives NA for it, and NA never rejects.
UNSURE = object()

RowTest = Callable[[pd.DataFrame], pd.Series]


def check(name: str, test: Callable[[pd.Series], pd.Series]) -> pa.Check:
    """Check one column."""
    return pa.Check(lambda values: test(values).fillna(True).astype(bool), name=name, error=name, ignore_na=False)


def check_rows(
    name: str, test: RowTest, where: Sequence[RowTest] = (), start: int = 0, stop: int | None = None
) -> pa.Check:
    """Check some rows of a frame, in which the levels of the index count as columns."""

    def run(frame: pd.DataFrame) -> pd.Series | bool:
        table = frame.reset_index(drop=True)
        for position, level in enumerate(frame.index.names):
            if level is not None and level not in table:
                table[level] = frame.index.get_level_values(position)
        rows = table.iloc[start:stop]
        try:
            for condition in where:
                met = condition(rows)
                rows = rows.iloc[:0] if met.hasnans else rows[met]
            passed = test(rows).reindex(table.index).fillna(True).astype(bool)
        except KeyError:  # whether a column must be there is checked apart
            return True
        # pandera cannot list the offending rows if their labels repeat.
        return passed.set_axis(frame.index) if frame.index.is_unique else bool(passed.all())

    return pa.Check(run, name=name, error=name, ignore_na=False)


def check_index(name: str, level: str) -> pa.Check:
    return pa.Check(lambda frame: level in frame.index.names or level in frame, name=name, error=name)


def is_missing(value: Any) -> bool:
    return pd.api.types.is_scalar(value) and bool(pd.isna(value))


def is_simple(value: Any) -> bool:
    return isinstance(value, (str, Real, np.bool_))


def change(values: pd.Series, step: Callable[[Any], Any]) -> pd.Series:
    """Take a step on each value. The step sees a missing one as None."""
    changed = [step(None) if is_missing(v) else step(v) if is_simple(v) else UNSURE for v in values.array]
    return pd.Series(changed, index=values.index, dtype=object)


def edit(values: pd.Series, step: Callable[[str], str]) -> pd.Series:
    return change(values, lambda v: step(v) if isinstance(v, str) else None if v is None else UNSURE)


def rewrite(values: pd.Series, pattern: str, replacement: str) -> pd.Series:
    return edit(values, lambda text: re.sub(pattern, replacement, text))


def coerce(values: pd.Series) -> pd.Series:
    return change(values, lambda v: pd.to_numeric(v, errors="coerce") if isinstance(v, str) else v)


def replace(values: pd.Series, old: list[Any], new: list[Any], keep_others: bool = True) -> pd.Series:
    pairs = {key: (key, value) for key, value in zip(old, new, strict=True)}

    def step(value: Any) -> Any:
        if value not in pairs:
            return value if keep_others else None
        key, result = pairs[value]
        # Whether True stands for 1 depends on the dtype.
        return result if pd.api.types.is_bool(key) == pd.api.types.is_bool(value) else UNSURE

    return change(values, step)


def judge(values: pd.Series, test: Callable[[Any], bool | None], missing: bool = True) -> pd.Series:
    verdicts = [missing if is_missing(v) else test(v) if is_simple(v) else None for v in values.array]
    return pd.Series(verdicts, index=values.index, dtype="boolean")


def converts(value: Any, kind: type) -> bool:
    try:
        kind(value)
    except (ValueError, OverflowError):
        return False
    return True


def is_present(values: pd.Series) -> pd.Series:
    verdicts = [None if v is UNSURE else not is_missing(v) for v in values.array]
    return pd.Series(verdicts, index=values.index, dtype="boolean")


def is_float(values: pd.Series) -> pd.Series:
    return judge(values, lambda v: converts(v, float))


def is_integer(values: pd.Series) -> pd.Series:
    return judge(values, lambda v: converts(v, int), missing=False)


def is_date(values: pd.Series, form: str | None = None) -> pd.Series:
    if is_present(values).hasnans:
        return judge(values, lambda _: None)
    parsed = pd.to_datetime(values, format=form, errors="coerce", utc=True).notna().to_numpy()
    return judge(values, lambda v: str(v).lower() in ("", "nat", "nan", "inf", "-inf")) | parsed


def is_one_of(values: pd.Series, allowed: list[Any], missing: bool = True) -> pd.Series:
    return judge(values, lambda v: v in allowed, missing)


def is_between(
    values: pd.Series,
    low: float = -math.inf,
    high: float = math.inf,
    above: bool = False,
    below: bool = False,
    missing: bool = True,
) -> pd.Series:
    def test(v: Any) -> bool | None:
        return None if isinstance(v, str) else (v > low if above else v >= low) and (v < high if below else v <= high)

    return judge(values, test, missing)


def is_unique(*parts: pd.Series) -> pd.Series:
    key = pd.DataFrame({position: part.array for position, part in enumerate(parts)})
    known = np.all([is_present(part).fillna(False) for part in parts], axis=0)
    return pd.Series(~(key.duplicated().to_numpy() & known), index=parts[0].index, dtype="boolean")


def is_numeric(values: pd.Series) -> pd.Series:
    """Blame the values that turn the column into text, or else all text."""
    floats = is_float(values)
    return judge(values, lambda v: not isinstance(v, str)) if floats.all() else floats


def is_textual(values: pd.Series) -> pd.Series:
    return pd.Series(not pd.api.types.is_numeric_dtype(values), index=values.index, dtype="boolean")


def is_temporal(values: pd.Series) -> pd.Series:
    return pd.Series(hasattr(values, "dt"), index=values.index, dtype="boolean")


def if_numeric(values: pd.Series, verdicts: pd.Series) -> pd.Series:
    return verdicts if values.dtype.kind in "iuf" else verdicts.mask(np.ones(len(verdicts), dtype=bool))
