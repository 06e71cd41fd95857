"""What the three estimators of plain PCA share: weights, moments, and tables on a cluster."""

import importlib
import math
import warnings
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from _hotelling_pca import native

from . import _moments
from ._base import Estimator
from ._calls import run
from ._fit import Fit
from ._moments import Moments
from ._parameters import Options, steps
from ._tables import Array, Table, as_weights, dense

Same = TypeVar("Same", bound="Plain")


class Engine(Protocol):
    """The module for the tables of Dask or of Spark."""

    def columns(self, X: Any) -> tuple[list[str] | None, int]:
        """Return the names of a table's columns if it has any, and their number."""

    def moments(self, X: Any, sample_weight: Any, steps: list[str], n_jobs: object) -> Moments:
        """Return the moments of its prepared rows, from one pass."""

    def transform(self, X: Any, fit: Fit, headings: list[str], n_jobs: object) -> Any:
        """Return its scores, which are not computed yet."""


def engine_of(X: Any) -> Engine | None:
    """Return the engine of a table that is not in memory."""
    name = {"dask": "._dask", "pyspark": "._spark"}.get(type(X).__module__.partition(".")[0])
    return importlib.import_module(name, __package__) if name else None


class Plain(Estimator):
    """The base of `PCA`, `IncrementalPCA` and `TruncatedSVD`."""

    _takes_sparse = True

    def fit(self: Same, X: Any, y: object = None, sample_weight: ArrayLike | None = None) -> Same:
        """Fit the model to a table.

        Parameters
        ----------
        X : table of shape (n_samples, n_features), or Moments
            An array, a frame, a sparse matrix, a Dask array or frame, or a Spark frame. A
            contiguous array of float32 or float64 is not copied, and no table is changed.
        y : ignored
            It is there for pipelines.
        sample_weight : array of shape (n_samples,), optional
            How often each row counts. For a Spark frame, it is the name of a column.

        Returns
        -------
        self
        """
        self._fit_any(X, sample_weight)
        return self

    def fit_transform(
        self, X: Any, y: object = None, sample_weight: ArrayLike | None = None
    ) -> Any:
        """Fit the model to a table, and return the scores of its rows."""
        table = self._fit_any(X, sample_weight)
        return self.transform(X) if table is None else self._scores(table)

    def transform(self, X: Any) -> Any:
        """Return the scores of rows.

        Parameters
        ----------
        X : table of shape (n_samples, n_features)
            Rows with the fitted columns.

        Returns
        -------
        array of shape (n_samples, n_components)
            It is float32 if the rows are, and otherwise float64. A Dask table gives a lazy array.
            A Spark frame gives a lazy frame, in which the scores take the place of the features.
        """
        if (engine := engine_of(X)) is None:
            return self._scores(self._new_rows(X))
        _moments.refuse_differences(self._fit["steps"])
        return engine.transform(X, self._fit, list(self.get_feature_names_out()), self.n_jobs)

    def t2(self, X: Any) -> Array:
        """Return Hotelling's T² of each row: the sum of its squared, whitened scores."""
        return self._fit.apply("t2", self._new_rows(X), self.n_jobs)[:, 0]

    @property
    def singular_values_(self) -> Array:
        """The length of each column of the fitted rows' scores, before any whitening."""
        return self._fit.of_components("singular_values")

    def _work(self, table: Table) -> float:
        if isinstance(getattr(self, "n_components", None), str) or getattr(self, "rotation", None):
            return math.inf
        return float(table.shape[0] * table.shape[1] * (min(table.shape) + 10))

    def _fit_any(self, X: Any, sample_weight: Any) -> Table | None:
        """Fit whatever `fit` takes, and return its table if that is in memory."""
        if isinstance(X, Moments):
            if sample_weight is not None or self.prepare:
                raise ValueError("moments have no rows to weigh or to prepare; do that first")
            self._set_columns(X.feature_names, len(X.mean))
            self._fit_moments(X)
        elif engine := engine_of(X):
            features = X.drop(sample_weight) if isinstance(sample_weight, str) else X
            self._set_columns(*engine.columns(features))
            # A wrong parameter is better found before the pass than after it.
            _moments.refuse_in_parts(self._all_options()["steps"])
            self._fit_moments(engine.moments(X, sample_weight, steps(self.prepare), self.n_jobs))
        else:
            table = self._begin(X)
            weights = as_weights(sample_weight, table)
            if weights is not None and not weights.any():
                raise ValueError("every weight in sample_weight is zero")
            self._fit_rows(table, weights)
            return table
        return None

    def _fit_rows(self, table: Table, weights: Array | None) -> None:
        # The sparse solvers take no weights. Of the two dense forms, the smaller one serves.
        if weights is None or isinstance(table, np.ndarray):
            self._fit_table(table, weights)
        elif table.shape[0] <= table.shape[1]:
            self._fit_table(dense(table), weights)
        else:
            self._fit_moments(self._moments_of(table, weights))

    def _moments_of(self, table: Table, weights: Array | None) -> Moments:
        prepare = steps(self.prepare)
        return _moments.of_table(table, weights, self._names, steps=prepare, n_jobs=self.n_jobs)

    def _fit_moments(self, moments: Moments) -> None:
        self._fitted = self._checked(self._model_of(moments, self._all_options()))

    def _model_of(self, moments: Moments, options: Options) -> native.Model:
        if options.get("top") is not None:
            raise ValueError("top ranks the columns of a table in memory; choose them first")
        if options.get("bootstrap") or options.get("pairwise"):
            raise ValueError("bootstrap and missing need a dense table in memory")
        summary = moments._of_rows()
        return run(
            lambda call: summary.fit(options, moments._is_single, call),
            work=math.inf if "rule" in options else 10 * self.n_features_in_**3,
            n_jobs=self.n_jobs,
            names=options["names"],
            title=type(self).__name__ if self.verbose else None,
        )

    def _checked(self, model: native.Model) -> Fit:
        if model.fact("lacks_digits"):
            warnings.warn(
                "the smallest kept variances are so far below the largest that one pass has lost "
                "some of their digits; keep fewer components, or fit the table in memory",
                RuntimeWarning,
                stacklevel=4,
            )
        return super()._checked(model)
