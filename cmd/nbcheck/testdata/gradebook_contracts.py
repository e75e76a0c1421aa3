"""Prints what the real pandera and frictionless make of a file, given the contracts that nbcheck exported.

usage: gradebook_contracts.py MODULE TABLE_SCHEMA INPUT FILE
"""

import json
import runpy
import sys
from pathlib import Path

import frictionless
import pandas as pd
import pandera.errors


def main(module: str, table_schema: str, name: str, file: str) -> None:
    try:
        runpy.run_path(module)["SCHEMAS"][name].validate(pd.read_csv(file, index_col=0), lazy=True)
        print("pandera accepts")
    except pandera.errors.SchemaErrors:
        print("pandera rejects")
    schema = frictionless.Schema.from_descriptor(json.loads(Path(table_schema).read_text()))
    dialect = frictionless.formats.CsvControl(delimiter=",")
    print("frictionless", "accepts" if frictionless.Resource(file, schema=schema, control=dialect).validate().valid else "rejects")


if __name__ == "__main__":
    main(*sys.argv[1:])
