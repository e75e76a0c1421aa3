"""Say whether pandera and Frictionless accept each of the trials that differential_test.go writes to stdin.

A check that crashes, or a schema that is invalid, is an error and not a rejection.
"""

import io
import json
import sys
import warnings
from typing import Any

import frictionless
import pandas as pd
from frictionless.formats import CsvControl
from pandera.errors import SchemaErrorReason, SchemaErrors


def pandera_accepts(trial: dict[str, Any]) -> bool:
    module: dict[str, Any] = {}
    exec(trial["Module"], module)  # noqa: S102
    frame = pd.read_csv(io.StringIO(trial["File"]), **eval(trial["Options"]))
    try:
        module["SCHEMAS"][trial["Path"]].validate(frame, lazy=True)
    except SchemaErrors as errors:
        if any(error.reason_code == SchemaErrorReason.CHECK_ERROR for error in errors.schema_errors):
            raise
        return False
    return True


def frictionless_accepts(trial: dict[str, Any]) -> bool:
    resource = frictionless.Resource(
        trial["File"].encode(),
        format="csv",
        encoding="utf-8",
        control=CsvControl(delimiter=","),
        schema=frictionless.Schema.from_descriptor(trial["Table"]),
    )
    # No schema can allow a row in which all is missing.
    return bool(resource.validate(frictionless.Checklist(skip_errors=["blank-row"])).valid)


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)
    trials = json.load(sys.stdin)
    json.dump([{"Pandera": pandera_accepts(t), "Frictionless": frictionless_accepts(t)} for t in trials], sys.stdout)
