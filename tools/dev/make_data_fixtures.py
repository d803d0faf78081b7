"""Writes one small table of predictions as pandas saves it in each of its formats.

Needs pandas, pyarrow and openpyxl. Run it from the project's folder.
"""
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl import Workbook

folder = Path("tests/fixtures/data")
frame = pd.DataFrame({
    "y_true": ["cat", "cat", "cat", "dog", "dog", "dog", "dog"],
    "y_pred": ["cat", "dog", "dog", "cat", "dog", "dog", "dog"],
    "score": [0.1, 0.7, 0.8, 0.3, 0.7, 0.9, 0.95],
    "fold": [1, 2, 1, 2, 1, 2, 1],
})

frame.to_csv(folder / "pandas.csv.gz", compression={"method": "gzip", "mtime": 0})
frame.to_excel(folder / "pandas.xlsx")
typed = frame.astype({"y_true": "category", "score": "float32"})
typed.set_axis([9, 3, 5, 1, 0, 8, 2]).to_parquet(folder / "pandas.parquet")

# As a person keeps it: a sheet of notes first, then a title, a margin and a blank row.
book = Workbook()
book.active.title = "About"
book.active.append(["Results of the spring run"])
for name, rows in [("Results", frame.values.tolist()), ("Costs", None)]:
    sheet = book.create_sheet(name)
    if rows is None:
        for row in [["item", "cost"], ["GPU", 12], ["tea", 3]]:
            sheet.append(row)
        continue
    for row in [["Pets"], [], ["Actual", "Predicted", "Score", "Fold"], *rows[:3], [], *rows[3:]]:
        sheet.append([None, *row])
book.save(folder / "by_hand.xlsx")

book = Workbook()
book.active.append(["actual", "predicted"])
book.active["XFD1048576"] = "stray"
book.save(folder / "stray_cell.xlsx")

# A value of each type that Parquet declares, above a row of nulls.
values = {
    "day": date(2020, 1, 2), "moment": datetime(2020, 1, 2, 3, 4), "time": time(1, 2),
    "list": [1, 2], "struct": {"a": 1}, "flag": True, "decimal": Decimal("1.50"), "id": 2**60,
    "code": "1", "half": np.float16(0.7), "single": np.float32(0.7),
}
table = pa.table({name: [value, None] for name, value in values.items()})
pq.write_table(table, folder / "types.parquet", compression="zstd")

# Formulas as a script leaves them: with no results, one of them a sum under the table.
book = Workbook()
for row in [["actual", "predicted", "twice"], [1, 1, "=2*B2"], [0, 1, "=2*B3"], [0, 0, "=2*B4"]]:
    book.active.append(row)
book.active.append(["=SUM(A2:A4)", "=SUM(B2:B4)"])
book.active.row_dimensions[3].hidden = True
book.save(folder / "formulas.xlsx")

# Hidden rows that are data, hidden rows that are none, and a subtotal that only its formula shows.
book = Workbook()
book.remove(book.active)
for name, hidden, lines in [
    ("Filtered", [3, 4], [["actual", "predicted"], [1, 1], [0, 1], [1, 0], [0, 0]]),
    ("Title", [1, 4], [["Draft"], ["actual", "predicted"], [1, 1], [], [0, 0]]),
    ("Sums", [], [["actual", "predicted", "cost"], [1, 1], [0, 1], [1, 1, "=SUM(C2:C3)"], [1, 0], [0, 0]]),
    ("Merged", [], [["actual", "predicted"], [1, 1], [0, 0]]),
]:
    sheet = book.create_sheet(name)
    for line in lines:
        sheet.append(line)
    for row in hidden:
        sheet.row_dimensions[row].hidden = True
book["Merged"].merge_cells("B3:B5")  # The last rows have no other cell.
book.save(folder / "hidden_rows.xlsx")

tags = pd.DataFrame({"actual": ["a|b", "", "b", ""], "predicted": ["a|b", "", "a", ""]})
tags.to_excel(folder / "untagged.xlsx", index=False)

parts = pa.struct([("p", pa.list_(pa.float32())), ("code", pa.decimal128(30, 2))])
answers = [{"p": [0.3, 0.7], "code": Decimal(2**53 + 1)}, {"p": [0.9, 0.1], "code": Decimal("-1.25")}]
pq.write_table(pa.table({"actual": [1, 0], "out": pa.array(answers, parts)}), folder / "nested.parquet")

totals = pd.DataFrame({"id": ["a", "b", "c", "Total"], "obs": [1, 1, 0, 2], "pred": [1, 1, 1, 3]})
totals.to_parquet(folder / "totals.parquet")
