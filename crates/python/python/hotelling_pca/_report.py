"""The program's page about a model."""

import csv
import html
import io
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import scipy.sparse

from ._calls import run
from ._files import write_whole
from ._fit import Fit
from ._tables import Table, library_of


class Report:
    """One HTML page with a summary and pictures. A notebook shows it; ``str`` gives its text.

    Attributes
    ----------
    html : str
        The page, which has no script and fetches nothing.
    """

    def __init__(self, html: str) -> None:
        self.html = html

    def __str__(self) -> str:
        """Return the page."""
        return self.html

    def __repr__(self) -> str:
        """Say how to see the page outside a notebook."""
        return "<Report: call save('report.html'), and open that file in a browser>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page to a file."""
        write_whole(path, self.html)

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles apart from the notebook's.
        style = "width:100%;height:80vh;border:0;resize:vertical"
        page = html.escape(self.html)
        return f'<iframe title="Report" sandbox style="{style}" srcdoc="{page}"></iframe>'


def make(
    fit: Fit,
    X: Any,
    table: Table,
    group: Iterable[object] | None,
    supplementary: Any,
    n_jobs: object,
) -> Report:
    """Hand a table and its labels to the program's pipeline, as the files that it reads."""
    file = io.BytesIO()
    if isinstance(table, np.ndarray):
        np.save(file, table.astype(np.float64, copy=False))
    else:
        scipy.sparse.save_npz(file, table.astype(np.float64), compressed=False)
    labels = label_sheet(X, table.shape[0], group, supplementary, fit["names"])
    return Report(run(lambda call: fit.model.report(file.getvalue(), labels, call), n_jobs=n_jobs))


def label_sheet(
    X: Any, rows: int, group: Iterable[object] | None, supplementary: Any, taken: list[str]
) -> tuple[bytes, str | None, str | None, list[str]] | None:
    """Return a CSV file of the rows' names, groups and further columns, and the heading of each."""
    columns: dict[str, list[str]] = {}

    def add(name: object, values: Iterable[object]) -> str:
        heading, cells = str(name), ["" if it is None else str(it) for it in values]
        if len(cells) != rows:
            raise ValueError(f"{heading} has {len(cells)} values, for {rows} rows")
        while heading in taken or columns.get(heading, cells) != cells:
            heading += " of the row"
        columns[heading] = cells
        return heading

    has_index = library_of(X) == "pandas" and type(X.index).__name__ != "RangeIndex"
    name = add(X.index.name or "name", X.index) if has_index else None
    colour = None if group is None else add(getattr(group, "name", None) or "group", group)
    if supplementary is None:
        supplementary = {}
    elif not isinstance(supplementary, Mapping) and not hasattr(supplementary, "columns"):
        raise TypeError("supplementary must be a frame, or a dict of columns by their names")
    headings = getattr(supplementary, "columns", supplementary)
    further = [add(heading, supplementary[heading]) for heading in headings]
    if not columns:
        return None
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_ALL).writerows(
        [columns, *zip(*columns.values(), strict=True)]
    )
    return sheet.getvalue().encode(), name, colour, further
