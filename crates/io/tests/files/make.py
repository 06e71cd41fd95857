"""Writes the tests' Parquet files, by several packings and writers, and their hidden cells."""

from datetime import date, datetime, timedelta
from decimal import Decimal

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableColumn, TableRow

table = pa.table(
    {
        "key": pa.array([2**60 + 1, 5, 6], pa.uint64()),
        "day": [date(2024, 1, 31), None, date(1969, 12, 31)],
        "at": pa.array([datetime(2024, 1, 31, 12), datetime(2024, 2, 1), None], pa.timestamp("ns")),
        "price": pa.array([Decimal("-1.25"), None, Decimal("3.10")], pa.decimal128(20, 2)),
        "v": pa.array([[1.5, None], None, [3, 4]], pa.list_(pa.float32())),
        "tokens": [[1], [2, 3], []],
    }
).replace_schema_metadata({"pandas": '{"index_columns": ["key"]}'})

for packing, pages in [("snappy", "1.0"), ("gzip", "1.0"), ("lz4", "2.0"), ("zstd", "2.0")]:
    pq.write_table(
        table, f"{packing}.parquet", compression=packing, data_page_version=pages, row_group_size=2
    )
pq.write_table(
    pa.table({"v": [[1.0, 2.0], [3.0]], "a": [1, 2]}), "ragged.parquet", row_group_size=1
)

# Whole numbers that measure nothing, as each writer marks them.
waits = [timedelta(hours=3), None, timedelta(days=-1, seconds=1.5)]
frame = pd.DataFrame(
    {
        "a": [1.0, 2.0, 4.0],
        "wait": waits,
        "month": pd.period_range("1969-12", periods=3, freq="M"),
        "quarter": pd.period_range("2024Q3", periods=3, freq="Q"),
    },
    index=pd.RangeIndex(2000, 2015, 5, name="year"),
)
frame.to_parquet("times-pandas.parquet", row_group_size=2)
bare = pa.Table.from_pandas(frame).replace_schema_metadata()
pq.write_table(bare, "times-arrow.parquet")
nested = {
    "trip": [{"km": 7, "wait": wait} for wait in waits],
    "laps": [[timedelta(1)]] * 3,
    "pairs": [[{"key": 1, "value": 2.0}]] * 3,
}
pl.DataFrame({"a": [1.0, 2.0, 4.0], "wait": waits, **nested}).write_parquet("times-polars.parquet")
vector = {"type": 0, "size": 9, "indices": [0, 5], "values": [0.5, 1.0]}
counts = pa.array([[(1, 2.0)]] * 2, pa.map_(pa.int32(), pa.float64()))
spark = pa.table({"v": [vector] * 2, "counts": counts, "wait": [60 * 10**6, 0], "a": [1.0, 2.0]})
fields = '{"fields": [{}, {}, {"type": "interval day to second"}, {"type": "double"}]}'
with pq.ParquetWriter("spark.parquet", spark.schema, store_schema=False) as writer:
    writer.write_table(spark)
    writer.add_key_value_metadata({"org.apache.spark.sql.parquet.row.metadata": fields})

# Parts of one table, whose columns differ in order, type and nullability.
pd.DataFrame({"a": [None], "s": [None], "v": [None]}, index=["x"]).to_parquet("part-null.parquet")
required = pa.schema(
    [("v", pa.list_(pa.float32(), 2)), ("s", pa.string()), pa.field("a", pa.float32(), False)]
)
pq.write_table(pa.table([[[2, 3]], ["y"], [1.5]], schema=required), "part-required.parquet")
pl.DataFrame({"a": [2**24 + 1], "s": ["z"], "v": [[4.0, 5.0]]}).write_parquet("part-polars.parquet")
pq.write_table(pa.table({"a": ["7"], "s": ["w"]}), "part-text.parquet")

# Three rows and columns, with the middle one of each hidden.
numbers = [[1, 2, 3], [4, 6, 5], [7, 9, 2]]
book = xlwt.Workbook()
book.add_sheet("Notes").row(0).hidden = True
sheet = book.add_sheet("Data")
document, grid = OpenDocumentSpreadsheet(), Table(name="Data")
for shown in ("visible", "collapse", "visible"):
    grid.addElement(TableColumn(visibility=shown))
for i, row in enumerate(numbers):
    line = TableRow(visibility="filter" if i == 1 else "visible")
    for j, value in enumerate(row):
        sheet.write(i, j, value)
        line.addElement(TableCell(valuetype="float", value=value))
    grid.addElement(line)
sheet.row(1).hidden = sheet.col(1).hidden = True
book.save("hidden.xls")
document.spreadsheet.addElement(grid)
document.save("hidden.ods")
