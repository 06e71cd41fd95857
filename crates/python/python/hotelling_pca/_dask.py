"""Tables of Dask: each block is reduced to its moments, and those are merged as a tree."""

import math
from itertools import accumulate
from typing import Any

import dask
import dask.array
import numpy as np

from . import _moments
from ._fit import Fit
from ._moments import Moments
from ._tables import Array, as_table, as_weights, column_names, refuse_columns

# The moments that one task merges.
BRANCHES = 8


def columns(X: Any) -> tuple[list[str] | None, int]:
    """Return the names of a table's columns if it has any, and their number."""
    return column_names(X), by_rows(X).shape[1]


def moments(X: Any, sample_weight: Any, steps: list[str], n_jobs: object) -> Moments:
    """Return the moments of its prepared rows, from one pass."""
    x, names = by_rows(X), column_names(X)
    blocks = x.to_delayed().ravel()
    weights = [None] * len(blocks)
    if sample_weight is not None:
        if math.isnan(x.shape[0]) or np.shape(sample_weight) != x.shape[:1]:
            raise ValueError("sample_weight needs one weight for each row of a known number")
        weights = dask.array.asarray(sample_weight).rechunk(x.chunks[:1]).to_delayed()
    parts = [
        dask.delayed(of_block)(*arguments, names, tuple(steps), n_jobs)
        for arguments in zip(blocks, weights, first_rows(x), strict=True)
    ]
    while len(parts) > 1:
        groups = (parts[first : first + BRANCHES] for first in range(0, len(parts), BRANCHES))
        parts = [dask.delayed(_moments.merge)(group, n_jobs) for group in groups]
    total: Moments = parts[0].compute()
    return total


def transform(X: Any, fit: Fit, headings: list[str], n_jobs: object) -> Any:
    """Return its scores, as a lazy array."""
    x, names, fitted = by_rows(X), column_names(X), fit["names"]
    if x.shape[1] != len(fitted) or (names and fit.names and names != fitted):
        raise ValueError(f"the table must have the {len(fitted)} fitted columns, in their order")
    dtype = np.float32 if x.dtype == np.float32 else np.float64
    # As a task of its own, the model travels once to each worker.
    return x.map_blocks(
        scores_of_block,
        dask.delayed(fit, traverse=False),
        n_jobs,
        chunks=(x.chunks[0], (fit.width,)),
        meta=np.empty((0, fit.width), dtype),
    )


def by_rows(X: Any) -> Any:
    """Return a table as an array whose blocks hold whole rows."""
    if hasattr(X, "to_dask_array"):
        refuse_columns([name for name, dtype in X.dtypes.items() if dtype.kind not in "biuf"])
        is_single = all(dtype == np.float32 for dtype in X.dtypes)
        X = X.astype(np.float32 if is_single else np.float64).to_dask_array()
    if X.ndim != 2 or math.isnan(X.shape[1]):
        raise ValueError(f"a table has rows and a known number of columns, not the shape {X.shape}")
    return X.rechunk({1: -1}) if X.numblocks[1] > 1 else X


def first_rows(x: Any) -> list[int]:
    """Return where each block starts, or 0 where that is not known."""
    return [0 if math.isnan(row) else row for row in accumulate(x.chunks[0][:-1], initial=0)]


def in_memory(block: Any) -> Any:
    """Return a block as a table. The package ``sparse`` has blocks of its own."""
    return as_table(block.tocsr() if hasattr(block, "to_scipy_sparse") else block, least=(0, 1))


def of_block(
    block: Any,
    weights: Array | None,
    first_row: int,
    names: list[str] | None,
    steps: tuple[str, ...],
    n_jobs: object,
) -> Moments:
    """Return the moments of one block."""
    table = in_memory(block)
    some = as_weights(weights, table)
    return _moments.of_table(table, some, names, steps=steps, first_row=first_row, n_jobs=n_jobs)


def scores_of_block(block: Any, fit: Fit, n_jobs: object, block_info: Any = None) -> Array:
    """Return the scores of one block."""
    first = block_info[0]["array-location"][0][0]
    return fit.apply("transform", in_memory(block), n_jobs, 0 if math.isnan(first) else int(first))
