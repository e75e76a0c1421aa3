"""Write the binary samples beside this file, with the libraries that users write theirs with."""

from pathlib import Path

import pandas as pd

HERE = Path(__file__).parent

frame = pd.DataFrame({
    "id": [1, 2, 2], "price": [1.5, None, -3.0], "city": ["Oslo", "Lima", "?"],
    "day": pd.to_datetime(["2020-01-01", "2020-01-02", "2020-01-03"]),
})  # fmt: skip
for suffix in ["gz", "bz2", "zip", "xz", "zst"]:
    frame.to_csv(HERE / f"sample.csv.{suffix}", index=False)
frame.set_index("id").to_parquet(HERE / "sample.parquet")
with pd.ExcelWriter(HERE / "sample.xlsx", engine="xlsxwriter") as book:
    frame.to_excel(book, sheet_name="plain", index=False)
    frame.to_excel(book, sheet_name="titled", index=False, startrow=2)
    book.sheets["titled"].write(0, 0, "Prices")
    frame.rename(columns={"price": 2020}).to_excel(book, sheet_name="years", index=False)
