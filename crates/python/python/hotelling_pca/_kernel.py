"""Kernel PCA."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from sklearn.exceptions import NotFittedError
from sklearn.metrics import pairwise_kernels

from ._base import Estimator
from ._calls import run
from ._fit import aligned, frozen, resized
from ._parameters import Options, Seed, Steps, number, optional, seed, switch, whole, word
from ._tables import Array, Table, as_table, dense


class KernelPCA(Estimator):
    """PCA of the rows' images under a kernel, in place of scikit-learn's.

    It takes up to 30,000 rows, and keeps them all. A sparse table is made dense.

    Parameters
    ----------
    n_components : int, optional
        The number of scores. The default is all that have variance.
    kernel : {"linear", "poly", "rbf", "sigmoid", "cosine", "precomputed"} or callable
        How alike two rows are. The default is "linear".
    gamma : float, optional
        The factor in "rbf", "poly" and "sigmoid". The default is ``1 / n_features``, which suits
        scaled columns. It is an error if that leaves most rows without a neighbour.
    degree : int, default=3
        The power in "poly".
    coef0 : float, default=1
        The constant in "poly" and "sigmoid".
    kernel_params : dict, optional
        The keywords of a callable kernel.
    alpha : float, default=1.0
        The ridge of the regression that `inverse_transform` uses.
    fit_inverse_transform : bool, default=False
        Whether to fit that regression.
    max_iter : int, optional
        The cap on the eigensolver's steps.
    remove_zero_eig : bool, default=False
        Whether to leave out the scores that have no variance, which are otherwise 0.
    eigen_solver, tol, iterated_power, copy_X
        scikit-learn's, which change nothing.
    random_state, scale, prepare, n_jobs, verbose
        As in `PCA`.

    Attributes
    ----------
    eigenvalues_ : array of shape (n_components,)
        Those of the centred kernel matrix.
    eigenvectors_ : array of shape (n_samples, n_components)
        Their eigenvectors.
    X_fit_, X_transformed_fit_, dual_coef_ : arrays
        The fitted rows, their scores, and the weights of `inverse_transform`.
    gamma_ : float
        The factor that was used.

    Examples
    --------
    >>> from hotelling_pca import KernelPCA
    >>> KernelPCA(1, kernel="rbf").fit_transform([[0.0], [0.1], [2.0]]).round(2).ravel()
    array([-0.47, -0.46,  0.93])
    """

    _takes_sparse = True

    def __init__(
        self,
        n_components: int | None = None,
        *,
        kernel: str | Callable[..., float] = "linear",
        gamma: float | None = None,
        degree: int = 3,
        coef0: float = 1,
        kernel_params: Mapping[str, Any] | None = None,
        alpha: float = 1.0,
        fit_inverse_transform: bool = False,
        eigen_solver: str = "auto",
        tol: float = 0,
        max_iter: int | None = None,
        iterated_power: int | str = "auto",
        remove_zero_eig: bool = False,
        random_state: Seed = None,
        copy_X: bool = True,
        scale: bool = False,
        prepare: Steps = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self._keep(locals())

    def inverse_transform(self, X: Any) -> Array:
        """Return rows that some scores roughly stand for. It needs ``fit_inverse_transform``."""
        job = functools.partial(self._fit.model.preimages, self._given_scores(X), self.dual_coef_)
        return run(job, n_jobs=self.n_jobs)

    def fit_transform(self, X: Any, y: object = None) -> Array:
        """Fit the model to a table, and return the scores of its rows."""
        table = self._begin(X)
        self._fit_table(table)
        return aligned(self.X_transformed_fit_.copy(), table)

    @property
    def eigenvalues_(self) -> Array:
        """Those of the centred kernel matrix."""
        return self._fit.of_components("squares")

    @property
    def eigenvectors_(self) -> Array:
        """Their eigenvectors, as columns."""
        return self._fit.of_components("components").T

    @property
    def gamma_(self) -> float:
        """The factor that was used."""
        return float(self._fit["kernel"][1])

    @property
    def X_fit_(self) -> Array:
        """The fitted rows, after any preparation."""
        rows: Array = self._fit["fitted_rows"] if self._rows is None else self._rows
        return rows

    @property
    def X_transformed_fit_(self) -> Array:
        """Their scores."""
        scores: Array = frozen(resized(self._fit["fitted_scores"], self._fit.width))
        return scores

    @property
    def dual_coef_(self) -> Array:
        """The weights of the regression from scores to rows."""
        weights: Array | None = vars(self).get("_weights")
        if weights is None:
            raise NotFittedError("kernel PCA has no inverse; fit with fit_inverse_transform=True")
        return weights

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        return tags

    @property
    def _rows(self) -> Array | None:
        """The fitted rows, if Rust has seen only what a callable made of them."""
        rows: Array | None = vars(self).get("_compared")
        return rows

    def _options(self) -> Options:
        degree = number("degree", self.degree)
        options = {
            "kind": "kernel",
            "components": optional(whole, "n_components", self.n_components),
            "gamma": optional(number, "gamma", self.gamma),
            "degree": whole("degree", int(degree) if degree.is_integer() else degree),
            "constant": number("coef0", self.coef0),
            "max_iterations": optional(whole, "max_iter", self.max_iter),
            "seed": seed(self.random_state),
        }
        if not callable(self.kernel):
            return {**options, "kernel": word("kernel", self.kernel)}
        if self.scale or self.prepare or self.fit_inverse_transform:
            raise ValueError("a callable kernel takes no scale, prepare or fit_inverse_transform")
        return {**options, "kernel": "precomputed", "names": None}

    def _width(self, count: int) -> int:
        is_padded = self.n_components and not switch("remove_zero_eig", self.remove_zero_eig)
        return min(int(self.n_components), self._n_rows) if is_padded else count

    def _fit_table(self, table: Table, weights: Array | None = None) -> list[Array]:
        self._n_rows, self._weights = table.shape[0], None
        self._compared = dense(table).copy() if callable(self.kernel) else None
        tables = super()._fit_table(self._for_rust(table))
        if switch("fit_inverse_transform", self.fit_inverse_transform):
            job = functools.partial(self._fit.model.preimage_weights, number("alpha", self.alpha))
            self._weights = frozen(run(job, n_jobs=self.n_jobs))
        return tables

    def _new_rows(self, X: Any) -> Table:
        return self._for_rust(super()._new_rows(X))

    def _for_rust(self, table: Table) -> Table:
        rows = dense(table)
        if self._rows is None:
            return rows
        kernels = pairwise_kernels(rows, self._rows, self.kernel, **(self.kernel_params or {}))
        return as_table(np.asarray(kernels, dtype=rows.dtype))
