"""Prints as JSON which of scikit-learn's estimators, with their default arguments, refuse text or a missing value.

Usage: estimator_demands.py NAME...

A name that this version lacks is left out.
"""

import json
import sys
import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import all_estimators

ROWS = 40
USES = ("predict", "transform")


def with_first(data: Any, value: object) -> Any:
    """Returns a frame or a series with another value in its first cell."""
    spoiled = data.astype(object if isinstance(value, str) or data.ndim == 1 else float)
    spoiled.iloc[(0,) * data.ndim] = value
    return spoiled


def raises(call: Any, *arguments: object) -> bool:
    try:
        call(*arguments)
    except (ValueError, TypeError, AttributeError):
        return True
    return False


def good_data(make: Any) -> tuple[Any, Any]:
    """Returns the first data and target that the estimator takes, since a refusal proves nothing without them."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(1, 5, (ROWS, 4)), columns=list("abcd"))
    square = pd.DataFrame(table.to_numpy() @ table.to_numpy().T)
    texts = pd.Series(["red fox", "blue sky"] * (ROWS // 2))
    classes = pd.Series([1.0, 2.0] * (ROWS // 2))
    for data in (table, table[["a"]], square, texts):
        for target in (classes, table[["a", "b"]]):
            if not raises(make().fit, data, target) and (data is texts or not hasattr(make(), "build_analyzer")):
                return data, target
    raise SystemExit(f"no data fits {make.__name__}")


def refuses(make: Any, value: object) -> bool:
    """It must do so when it learns, and when it is used."""
    data, target = good_data(make)
    fitted, spoiled = make().fit(data, target), with_first(data, value)
    learn = make().fit_transform if hasattr(fitted, "fit_transform") else make().fit
    return raises(learn, spoiled, target) and all(raises(getattr(fitted, use), spoiled) for use in USES if hasattr(fitted, use))


def main() -> None:
    warnings.simplefilter("ignore")
    known = dict(all_estimators())
    demands = {
        name: {"text": refuses(known[name], "x"), "missing": refuses(known[name], np.nan)} for name in sys.argv[1:] if name in known
    }
    print(json.dumps(demands))


if __name__ == "__main__":
    main()
