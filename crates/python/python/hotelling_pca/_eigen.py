"""The symmetric eigensolvers, as NumPy and SciPy have them."""

import functools
from typing import Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from _hotelling_pca import native

from ._calls import run
from ._parameters import number, optional, whole, word
from ._tables import Array, as_table, dense


class Eigenpairs(NamedTuple):
    """Eigenvalues in rising order, and their eigenvectors as columns."""

    eigenvalues: Array
    eigenvectors: Array


def eigh(a: ArrayLike, UPLO: str | None = None, *, n_jobs: int | None = None) -> Eigenpairs:
    """Return all eigenvalues and eigenvectors of a real symmetric matrix, or of each in a stack.

    Parameters
    ----------
    a : array of shape (..., n, n)
        The matrix. If it is not symmetric, that is an error.
    UPLO : {"L", "U"}, optional
        Read only the lower or the upper triangle, as NumPy always does.
    n_jobs : int, optional
        The number of threads, as in `PCA`.

    Returns
    -------
    eigenvalues : array of shape (..., n)
        In rising order.
    eigenvectors : array of shape (..., n, n)
        As columns. The largest entry of each is positive.

    Examples
    --------
    >>> from hotelling_pca import eigh
    >>> eigh([[2, 1], [1, 2]]).eigenvalues.round(6)
    array([1., 3.])
    """
    if len(shape := np.shape(a)) > 2:
        stack = np.reshape(a, (-1, *shape[-2:]))
        values, vectors = zip(*(eigh(one, UPLO, n_jobs=n_jobs) for one in stack), strict=True)
        return Eigenpairs(np.reshape(values, shape[:-1]), np.reshape(vectors, shape))
    matrix = dense(as_table(a, sparse=False))
    if UPLO is not None and matrix.shape[0] == matrix.shape[1]:
        lower = matrix if word("UPLO", UPLO, ("L", "U")) == "L" else matrix.T
        matrix = np.tril(lower) + np.tril(lower, -1).T
    job = functools.partial(native.eigh, matrix)
    rising, rows = run(job, work=5 * len(matrix) ** 3, n_jobs=n_jobs)
    return Eigenpairs(rising, rows.T)


@overload
def eigsh(
    a: Any,
    k: int = 6,
    *,
    which: str = "LM",
    tol: float = 0,
    maxiter: int | None = None,
    return_eigenvectors: Literal[True] = True,
    n_jobs: int | None = None,
) -> Eigenpairs: ...
@overload
def eigsh(
    a: Any,
    k: int = 6,
    *,
    which: str = "LM",
    tol: float = 0,
    maxiter: int | None = None,
    return_eigenvectors: Literal[False],
    n_jobs: int | None = None,
) -> Array: ...
def eigsh(
    a: Any,
    k: int = 6,
    *,
    which: str = "LM",
    tol: float = 0,
    maxiter: int | None = None,
    return_eigenvectors: bool = True,
    n_jobs: int | None = None,
) -> Eigenpairs | Array:
    """Return a few eigenpairs of a real symmetric matrix, each as often as it occurs.

    Parameters
    ----------
    a : array, sparse matrix or LinearOperator of shape (n, n)
        The matrix.
    k : int, default=6
        How many to find.
    which : {"LM", "LA", "SA"}, default="LM"
        Those of largest magnitude, the largest or the smallest. Where no eigenvalue is negative,
        "LA" gives the same as "LM" in about a third of the time.
    tol : float, default=0
        The residual that is allowed, relative to the eigenvalue. 0 stands for 1e-9, or 1e-5 in
        float32.
    maxiter : int, optional
        The cap on steps. Reaching it is an error.
    return_eigenvectors : bool, default=True
        Whether to return the eigenvectors too.
    n_jobs : int, optional
        The number of threads, as in `PCA`.

    Returns
    -------
    eigenvalues : array of shape (k,)
        In rising order.
    eigenvectors : array of shape (n, k)
        As columns.

    Examples
    --------
    >>> import scipy.sparse
    >>> from hotelling_pca import eigsh
    >>> eigsh(scipy.sparse.diags([-5.0, 1, 2, 3]), 2).eigenvalues.round(6)
    array([-5.,  3.])
    """
    options = {
        "kind": word("which", which),
        "components": whole("k", k),
        "tolerance": number("tol", tol) or None,
        "max_iterations": optional(whole, "maxiter", maxiter),
    }
    is_operator = hasattr(a, "matmat")
    if is_operator and np.dtype(a.dtype).kind == "c":
        raise ValueError("Complex data not supported")
    job = functools.partial(native.eigsh, a if is_operator else as_table(a), options)
    rising, rows = run(job, n_jobs=n_jobs)
    return Eigenpairs(rising, rows.T) if return_eigenvectors else rising
