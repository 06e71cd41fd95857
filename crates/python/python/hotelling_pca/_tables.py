"""Tables as users hold them, turned into those that Rust borrows, and results as frames."""

import importlib.util
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import narwhals.stable.v2 as nw
import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_array

Array: TypeAlias = NDArray[Any]
if TYPE_CHECKING:
    Table: TypeAlias = Array | scipy.sparse.csr_array[Any] | scipy.sparse.csc_array[Any]
else:
    Table = Any

FLOATS = (np.dtype(np.float64), np.dtype(np.float32))
# A table is widened or made dense about so many cells at a time.
SLICE_CELLS = 1 << 22


def as_table(
    X: Any, *, sparse: bool = True, least: tuple[int, int] = (1, 1), estimator: object = None
) -> Table:
    """Return `X` as contiguous floats, and `X` itself if it is that already.

    Rust finds any cell that is not finite, in a pass that it makes anyway.
    """
    if not (type(X) is np.ndarray and X.ndim == 2 and X.dtype in FLOATS) or (
        X.shape[0] < least[0] or X.shape[1] < least[1]
    ):
        X = converted(X, sparse, least, estimator)
    if isinstance(X, np.ndarray):
        return X if X.flags.aligned and X.flags.forc else np.array(X, order="C")
    parts = (X.data, X.indices, X.indptr)
    is_ready = X.indices.dtype == X.indptr.dtype and X.indices.dtype.name in ("int32", "int64")
    if is_ready and X.data.size == X.nnz and all(p.flags.aligned and p.flags.forc for p in parts):
        ready: Table = X
        return ready
    tidy: Table = scipy.sparse.csr_array(X.tocoo())
    return tidy


def converted(X: Any, sparse: bool, least: tuple[int, int], estimator: object) -> Any:
    """Convert `X` as scikit-learn does, but keep its gaps, and name the columns at fault."""
    if isinstance(X, np.ma.MaskedArray):
        X = np.ma.filled(X.astype(np.float32 if X.dtype == np.float32 else np.float64), np.nan)
    if isinstance(X, np.ndarray) and not X.dtype.isnative:
        X = X.astype(X.dtype.newbyteorder("="))
    frame = nw.from_native(X, eager_only=True, pass_through=True)
    types = frame.schema if isinstance(frame, nw.DataFrame) else {}
    # A date would pass for a number, of days or of nanoseconds.
    refuse_columns([name for name, kind in types.items() if kind.is_temporal()])
    if isinstance(X, np.ndarray) and X.dtype.kind in "mM":
        raise ValueError("the table holds dates or durations; turn them into numbers first")
    is_single = set(types.values()) == {nw.Float32()}
    try:
        return check_array(
            X,
            accept_sparse=("csr", "csc") if sparse else False,
            dtype=np.float32 if is_single else [np.float64, np.float32],
            ensure_all_finite=False,
            ensure_min_samples=least[0],
            ensure_min_features=least[1],
            estimator=estimator,
        )
    except (ValueError, TypeError):
        others = [name for name, it in types.items() if not (it.is_numeric() or it == nw.Boolean)]
        # A column of objects may well hold numbers, so it is blamed last.
        refuse_columns([name for name in others if types[name] != nw.Object] or others)
        raise


def refuse_columns(names: Sequence[object]) -> None:
    """Raise if there are columns that hold no numbers."""
    if names:
        listed = ", ".join(map(repr, names[:5])) + (" and others" if names[5:] else "")
        raise ValueError(f"not every column holds numbers; drop or encode {listed}") from None


def column_names(X: Any) -> list[str] | None:
    """Return the names of a frame's columns, if all are texts."""
    names = list(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def given_names(names: list[str]) -> list[str] | None:
    """Return a saved file's names, unless they only number the columns of a bare array."""
    return names if any(name != f"X{j}" for j, name in enumerate(names, 1)) else None


def as_weights(sample_weight: ArrayLike | None, table: Table) -> Array | None:
    """Return one weight for each row of a table, in its number type."""
    if sample_weight is None:
        return None
    rows, weights = table.shape[0], np.asarray(sample_weight, dtype=table.dtype)
    if weights.shape not in ((), (rows,)):
        raise ValueError(f"sample_weight has the shape {weights.shape}, for {rows} rows")
    return np.full(rows, weights)


def slices(table: Table) -> Iterator[tuple[slice, Array]]:
    """Yield the rows of any table as dense float64, without a copy of the whole."""
    rows, columns = table.shape
    # Merging the moments of a slice takes as long as a few hundred of its rows do.
    height = max(SLICE_CELLS // columns, min(columns, 1024))
    by_rows = table if isinstance(table, np.ndarray) else table.tocsr()
    for first in range(0, rows, height):
        span = slice(first, first + height)
        part = by_rows[span]
        yield span, np.ascontiguousarray(dense(part), dtype=np.float64)


def dense(table: Table) -> Array:
    """Return a table with its zeros."""
    return table if isinstance(table, np.ndarray) else table.toarray()


def library_of(X: Any) -> str | None:
    """Return the name of the library whose frame `X` is, if it is one of ours to return."""
    library = type(X).__module__.partition(".")[0]
    return library if library in ("pandas", "polars") else None


def as_frame(columns: Mapping[str, Any], library: str | None, index: tuple[str, Any] | None) -> Any:
    """Return a frame of pandas or Polars, whose rows `index` labels: a heading, and values."""
    installed = (name for name in ("pandas", "polars") if importlib.util.find_spec(name))
    library = library or next(installed, None)
    if library is None:
        raise ImportError("this result is a frame, so install pandas or Polars")
    module = importlib.import_module(library)
    if library == "polars":
        return module.DataFrame({**dict([index] if index else []), **columns})
    return module.DataFrame(columns, index=index and index[1])
