"""Columns of categories as users hold them, turned into the codes that Rust takes."""

from numbers import Real
from typing import Any, NamedTuple

import narwhals.stable.v2 as nw
import numpy as np

from _hotelling_pca import native

from ._tables import Array, as_table, library_of

# The category of the gaps under missing="zero", and the code of a gap under missing="mean".
NONE = "(none)"
GAP = -1


class Column(NamedTuple):
    """One column of a table: a series or an array, and what messages call it."""

    cells: Any
    place: str
    has_numbers: bool


def columns_of(X: Any, estimator: object, least_rows: int) -> list[Column]:
    """Return the columns of a frame, or of an array or nested list of anything."""
    frame = nw.from_native(X, eager_only=True, pass_through=True)
    if not isinstance(frame, nw.DataFrame):
        cells = np.asarray(X, dtype=object) if isinstance(X, list | tuple) else X
        kind = cells.dtype.kind if isinstance(cells, np.ndarray) and cells.ndim == 2 else ""
        has_text = kind == "U" or (kind == "O" and any(isinstance(it, str) for it in cells.flat))
        if not has_text:
            cells = as_table(X, sparse=False, least=(least_rows, 1), estimator=estimator)
        return [Column(it, f"column {j}", are_numbers(it)) for j, it in enumerate(cells.T)]
    columns = []
    for series in frame.iter_columns():
        place = f'column "{series.name}"'
        if series.dtype.is_temporal():
            raise ValueError(f"{place} holds dates or durations; drop it, or turn it into text")
        cells = series.to_native() if library_of(X) else series.to_numpy()
        is_open = series.dtype == nw.Object and are_numbers(series.to_numpy())
        columns.append(Column(cells, place, series.dtype.is_numeric() or is_open))
    return columns


def are_numbers(cells: Array) -> bool:
    """Tell whether an array holds only numbers and gaps. Truth values are categories."""
    if cells.dtype.kind != "O":
        return cells.dtype.kind in "iuf"
    return all(it is None or (isinstance(it, Real) and not isinstance(it, bool)) for it in cells)


def distinct(cells: Any) -> tuple[list[str], Array]:
    """Return the texts of a column's values, and each cell's position among them or else GAP."""
    if library_of(cells) == "pandas":
        places, values = cells.factorize()
    elif library_of(cells) == "polars":
        cells = cells.fill_nan(None) if cells.dtype.is_float() else cells
        texts = cells.cast(str)
        values = texts.drop_nulls().unique(maintain_order=True).to_list()
        places = texts.replace_strict(values, range(len(values)), default=GAP).to_numpy()
    else:
        known: dict[str, int] = {}
        is_gap = [it is None or it != it for it in cells]
        pairs = zip(cells.tolist(), is_gap, strict=True)
        places = [GAP if gap else known.setdefault(str(it), len(known)) for it, gap in pairs]
        values = list(known)
    return [str(value) for value in values], np.asarray(places, dtype=np.intp)


def coded(
    column: Column, categories: list[str] | None, missing: str, ignore_case: bool | None
) -> tuple[list[str], Array]:
    """Return a column's categories, which are found unless given, and the code of each cell."""
    texts, places = distinct(column.cells)
    # The last text stands for the gaps, where GAP points. An empty text is one too.
    is_gap = np.array([not text.strip() for text in texts] + [True])
    counts = np.bincount(places + 1, minlength=len(is_gap))[np.r_[1 : len(is_gap), 0]]
    texts = [NONE if gap else text for text, gap in zip([*texts, ""], is_gap, strict=True)]
    if missing == "refuse" and counts[is_gap].any():
        raise gap_error(is_gap[places], column, "make the gaps a category")
    is_named = (counts > 0) & ~(is_gap & (missing == "mean"))
    if categories is None:
        seen = [(texts[i], int(counts[i])) for i in np.flatnonzero(is_named)]
        categories = native.categories_of(column.place, seen, ignore_case)
    codes = np.array(native.codes_of(categories, texts), dtype=float)
    codes[~is_named] = GAP
    if np.isnan(codes).any():
        row = int(np.isnan(codes)[places].argmax())
        known = ", ".join(map(repr, categories[:8])) + (" and others" if categories[8:] else "")
        raise ValueError(
            f"row {row}, {column.place}: the model has never seen the category "
            f"{texts[places[row]]!r}, only {known}. Correct it, fit the model again with such "
            'rows, or make it a gap and use missing="mean"'
        )
    return categories, codes[places]


def numbers(column: Column, missing: str, mean: float | None, weights: Array | None) -> Array:
    """Return a column of numbers with its gaps filled. The `mean` is found unless it is given."""
    cells = column.cells
    try:
        is_pandas = library_of(cells) == "pandas"
        values: Array = (
            cells.to_numpy(float, na_value=np.nan) if is_pandas else np.asarray(cells, float)
        )
    except (ValueError, TypeError):
        raise ValueError(f"{column.place} must hold numbers") from None
    gaps = np.isnan(values)
    if not gaps.any():
        return values
    if missing == "refuse":
        raise gap_error(gaps, column, "take 0")
    if missing == "mean" and mean is None:
        if gaps.all():
            raise ValueError(f"{column.place} has no values; drop it")
        mean = float(np.average(values[~gaps], weights=None if weights is None else weights[~gaps]))
    return np.where(gaps, mean if missing == "mean" and mean is not None else 0, values)


def gap_error(gaps: Array, column: Column, zero: str) -> ValueError:
    """Return the error about a column's first gap."""
    return ValueError(
        f"row {gaps.argmax()}, {column.place}: the value is missing (NaN, None or empty); use "
        f'X.dropna(), or missing="zero" to {zero}'
    )
