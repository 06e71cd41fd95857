"""What every estimator does: the way of a fit, scores, and the program's files and page."""

import math
import os
import warnings
from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.utils.validation import validate_data

from _hotelling_pca import native

from . import _report
from ._calls import run
from ._files import write_whole
from ._fit import Fit, resized
from ._monitoring import Monitoring
from ._parameters import Options, Steps, steps, switch
from ._tables import Array, Table, as_frame, as_table, library_of

Same = TypeVar("Same", bound="Estimator")


class Estimator(Monitoring, ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """The base of the estimators. Each gives its `_options`, and says what tables it takes."""

    _takes_sparse: ClassVar[bool] = False
    _takes_gaps: ClassVar[bool] = False
    _least_shape: ClassVar[tuple[int, int]] = (2, 1)

    scale: bool
    prepare: Steps
    n_jobs: int | None
    verbose: bool

    def fit(self: Same, X: Any, y: object = None) -> Same:
        """Fit the model to a table.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The rows. A contiguous array of float32 or float64 is not copied, and never changed.
        y : ignored
            It is there for pipelines.

        Returns
        -------
        self
        """
        self._fit_table(self._begin(X))
        return self

    def fit_transform(self, X: Any, y: object = None) -> Array:
        """Fit the model to a table, and return the scores of its rows."""
        table = self._begin(X)
        self._fit_table(table)
        return self._scores(table)

    def transform(self, X: Any) -> Any:
        """Return the scores of rows.

        Parameters
        ----------
        X : table of shape (n_samples, n_features)
            Rows with the fitted columns, in any form that `fit` takes.

        Returns
        -------
        array of shape (n_samples, n_components)
            It is float32 if the rows are, and otherwise float64.
        """
        return self._scores(self._new_rows(X))

    def inverse_transform(self, X: Any) -> Array:
        """Return the rows that some scores stand for.

        Scaling is undone, and so are logarithms and roots at the end of `prepare`. After "clr",
        the rows are shares. The other steps are not undone.
        """
        fit, scores = self._fit, self._given_scores(X)
        return run(
            lambda call: fit.model.apply("inverse_transform", scores, call),
            work=fit.work(scores) * self.n_features_in_,
            n_jobs=self.n_jobs,
        )

    def report(
        self, X: Any, *, group: Iterable[object] | None = None, supplementary: Any = None
    ) -> _report.Report:
        """Return the program's page about the model, which shows itself in a notebook.

        Parameters
        ----------
        X : table of shape (n_samples, n_features)
            The rows to draw, usually the fitted ones. The index of a frame names them.
        group : sequence of length n_samples, optional
            What to colour each row by.
        supplementary : frame or dict of columns, optional
            Further columns of the same rows. Numbers are drawn as arrows, and the groups of any
            other column as their mean scores.
        """
        return _report.make(self._fit, X, self._new_rows(X), group, supplementary, self.n_jobs)

    def save(self, path: str | os.PathLike[str], *, save_rows: bool = False) -> None:
        """Write the program's model file, which `load` and ``hotelling transform`` read.

        Parameters
        ----------
        path : path
            The file, which is JSON.
        save_rows : bool, default=False
            Whether the file may hold the fitted rows, as that of `KernelPCA` must.
        """
        fit = self._fit
        if fit["holds_rows"] and not save_rows:
            raise ValueError(
                "a kernel model holds every fitted row, so whoever gets its file gets the table; "
                "to save it all the same, pass save_rows=True"
            )
        if fit.width == 0:
            raise ValueError("a model without components has no file; use n_components=1")
        write_whole(path, fit.model.to_json())

    @property
    def n_components_(self) -> int:
        """The number of scores."""
        return self._fit.width

    @property
    def mean_(self) -> Array:
        """What is subtracted from each feature."""
        mean: Array = self._fit["mean"]
        return mean

    @property
    def scale_(self) -> Array:
        """What each feature is then divided by."""
        scale: Array = self._fit["scale"]
        return scale

    @property
    def explained_variance_(self) -> Array:
        """The variance that each component accounts for."""
        return self._fit.of_components("variances")

    @property
    def explained_variance_ratio_(self) -> Array:
        """The same as a share of the whole variance."""
        return self._fit.of_components("shares")

    @property
    def components_(self) -> Array:
        """The components, one to a row."""
        return self._of_features("components")

    @property
    def loadings_(self) -> Any:
        """A frame of each component times its standard deviation, with a row for each feature.

        It is of Polars if the table was, and otherwise of pandas.
        """
        loadings = self._of_features("loadings").copy()
        columns = dict(zip(self.get_feature_names_out(), loadings, strict=True))
        return as_frame(columns, self._library, ("feature", self._fit.feature_labels()))

    def __sklearn_is_fitted__(self) -> bool:
        return "_fitted" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        tags.input_tags.sparse = self._takes_sparse
        tags.input_tags.allow_nan = self._takes_gaps
        return tags

    def _keep(self, arguments: dict[str, Any]) -> None:
        """Store the arguments of a constructor as they are, which is all that it may do."""
        self.__dict__.update({name: value for name, value in arguments.items() if name != "self"})

    def _options(self) -> Options:
        """Return the kind of model, and the options that only it has."""
        raise NotImplementedError

    def _all_options(self) -> Options:
        shared = {"standardize": switch("scale", self.scale), "steps": steps(self.prepare)}
        return {"names": self._names, **shared, **self._options()}

    def _width(self, count: int) -> int:
        """Return the number of scores for a model that has `count` components."""
        return count

    def _work(self, table: Table) -> float:
        """Return roughly the multiply-adds of a fit, which for an iteration are not known."""
        return math.inf

    def _begin(self, X: Any) -> Table:
        """Forget any earlier fit, and take note of a table's columns."""
        self.__dict__.pop("_fitted", None)
        table = as_table(X, sparse=self._takes_sparse, least=self._least_shape, estimator=self)
        validate_data(self, X, skip_check_array=True)
        self._library = library_of(X)
        return table

    def _set_columns(self, names: list[str] | None, count: int) -> None:
        """Do the same for a table that is not at hand."""
        self.__dict__.pop("_fitted", None)
        self.__dict__.pop("feature_names_in_", None)
        self.n_features_in_, self._library = count, None
        if names is not None:
            self.feature_names_in_ = np.array(names, dtype=object)

    def _fit_table(self, table: Table, weights: Array | None = None) -> list[Array]:
        """Fit the model, and return any tables that the fit makes besides."""
        options = self._all_options()
        model, tables = run(
            lambda call: native.fit(table, weights, options, call),
            work=self._work(table),
            n_jobs=self.n_jobs,
            names=options["names"],
            title=type(self).__name__ if self.verbose else None,
        )
        self._fitted = self._checked(model)
        return tables

    def _checked(self, model: native.Model) -> Fit:
        """Return the result of a fit, and warn if it falls short."""
        converged, iterations, residual = model.fact("convergence")
        if not converged:
            fault = f"the fit has not converged after {iterations} iterations"
            advice = f"(residual {residual:.1e}); raise max_iter, or leave it out"
            warnings.warn(f"{fault} {advice}", ConvergenceWarning, stacklevel=4)
        return Fit(model, self._width(model.fact("count")))

    def _new_rows(self, X: Any) -> Table:
        self._require_fit()
        # Columns that are missing or extra are the likelier cause of a table that is no numbers.
        if hasattr(X, "columns"):
            validate_data(self, X, reset=False, skip_check_array=True)
        table = as_table(X, sparse=self._takes_sparse, estimator=self)
        if not hasattr(X, "columns") and (self._names or table.shape[1] != self.n_features_in_):
            validate_data(self, table, reset=False, skip_check_array=True)
        return table

    def _given_scores(self, X: Any) -> Table:
        fit = self._fit
        scores = as_table(X, sparse=False, least=(1, min(fit.width, 1)), estimator=self)
        if scores.shape[1] != fit.width:
            raise ValueError(f"X has {scores.shape[1]} columns, but there are {fit.width} scores")
        return as_table(resized(np.asarray(scores), fit.count))

    def _scores(self, table: Table) -> Array:
        return self._fit.apply("transform", table, self.n_jobs)

    def _of_features(self, name: str) -> Array:
        if not self._fit["has_loadings"]:
            raise AttributeError(f"this model is not linear, so it has no {name} of the features")
        return self._fit.of_components(name)

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet; call fit first.")

    @property
    def _fit(self) -> Fit:
        self._require_fit()
        return self._fitted

    @property
    def _names(self) -> list[str] | None:
        names = vars(self).get("feature_names_in_")
        return None if names is None else list(names)

    @property
    def _n_features_out(self) -> int:
        return self._fit.width
