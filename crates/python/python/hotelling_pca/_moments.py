"""Moments: all that PCA needs of a table, in memory that does not grow with its rows."""

import functools
import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from _hotelling_pca import native

from ._calls import run
from ._files import write_whole
from ._parameters import whole
from ._tables import Array, Table, as_table, as_weights, column_names, given_names, slices


class Moments:
    """The row count, the means and the covariances of some rows.

    Those of two parts of a table add up to those of the whole, wherever each was made, and
    `PCA.fit` takes them in place of a table. They can be pickled, and never change.

    Parameters
    ----------
    X : array, frame or sparse matrix of shape (n_samples, n_features), optional
        The rows. Without it, there are none yet.
    sample_weight : array of shape (n_samples,), optional
        How often each row counts.

    Examples
    --------
    >>> from hotelling_pca import PCA, Moments
    >>> both = Moments([[0.0, 0.0], [2.0, 0.0]]) + Moments([[4.0, 0.0]])
    >>> PCA(1).fit(both).explained_variance_.round(6)
    array([4.])
    """

    def __init__(self, X: Any = None, sample_weight: ArrayLike | None = None) -> None:
        self._native: native.Moments | None = None
        self._is_single = False
        if X is not None:
            table = as_table(X, least=(0, 1))
            weights = as_weights(sample_weight, table)
            self.__dict__.update(vars(of_table(table, weights, column_names(X))))

    def __add__(self, other: "Moments") -> "Moments":
        """Return the moments of both sets of rows."""
        return merge([self, other]) if isinstance(other, Moments) else NotImplemented

    def __radd__(self, other: int) -> "Moments":
        """Let `sum` start from 0."""
        return self if other == 0 else NotImplemented

    def __repr__(self) -> str:
        """Say how many rows there are."""
        return f"<Moments of {self.n_samples} rows>"

    @property
    def n_samples(self) -> int:
        """The number of rows, not counting those of weight zero."""
        return 0 if self._native is None else self._native.rows

    @property
    def feature_names(self) -> list[str] | None:
        """The names of the columns, if they had any."""
        return None if self._native is None else given_names(self._native.names)

    @property
    def mean(self) -> Array:
        """The mean of each column."""
        return np.array(self._of_rows().mean)

    def covariance(self, ddof: int = 1) -> Array:
        """Return the covariance matrix, with the divisor ``n_samples - ddof``."""
        return self._of_rows().covariance(whole("ddof", ddof, 0, 1))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the program's moments file, which `load` and ``hotelling pca`` read."""
        write_whole(path, self._of_rows().to_json())

    def _of_rows(self) -> native.Moments:
        if self._native is None:
            raise ValueError("the table has no rows, or every weight is zero")
        return self._native


def wrap(moments: native.Moments | None, is_single: bool) -> Moments:
    """Return Rust's moments as the public ones."""
    wrapped = Moments()
    if moments is not None and moments.rows > 0:
        wrapped._native, wrapped._is_single = moments, is_single
    return wrapped


def of_table(
    table: Table,
    weights: Array | None,
    names: list[str] | None,
    *,
    steps: Sequence[str] = (),
    first_row: int = 0,
    n_jobs: object = None,
) -> Moments:
    """Return the moments of a table's rows after some steps.

    They are summed in float64 whatever the table's type, since there may be no second pass.
    """
    refuse_in_parts(steps)
    total, options = Moments(), {"kind": "pca", "names": names, "steps": steps}
    for span, rows in slices(table):
        some = None if weights is None else weights[span].astype(np.float64)
        part = run(
            functools.partial(native.Moments, rows, some, options),
            work=rows.size * rows.shape[1],
            n_jobs=n_jobs,
            names=names,
            first_row=first_row + span.start,
        )
        total = merge([total, wrap(part, table.dtype == np.float32)], n_jobs)
    return total


def merge(parts: Iterable[Moments], n_jobs: object = None) -> Moments:
    """Add moments in their order."""
    total, is_single = None, True
    for part in parts:
        if (other := part._native) is not None:
            is_single &= part._is_single
            if total is not None:
                job = functools.partial(total.merged, other)
                other = run(job, work=10 * len(other.names) ** 2, n_jobs=n_jobs)
            total = other
    return wrap(total, is_single)


def refuse_in_parts(steps: Sequence[str]) -> None:
    """Raise if a step cannot be fitted to one part of a table at a time."""
    refuse_differences(steps)
    if "msc" in steps:
        raise ValueError(
            "the step 'msc' needs the mean of all the rows before it corrects the first; fit PCA "
            "to a dense table in memory, or use 'snv', which needs no other row"
        )


def refuse_differences(steps: Sequence[str]) -> None:
    """Raise if a step needs the row before, which may be in another part of the table."""
    if "difference" in steps:
        raise ValueError("the step 'difference' needs the whole table in memory; take it first")
