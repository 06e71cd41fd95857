"""PCA of rows that come in batches."""

import copy
import functools
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import validate_data

from _hotelling_pca import native

from . import _moments
from ._calls import run
from ._fit import Fit
from ._moments import Moments
from ._parameters import Options, Steps, optional, steps, whole
from ._pca import Centred
from ._tables import Array, Table, as_table, as_weights, dense, library_of


@dataclass
class Seen:
    """The rows so far: themselves while they are fewer than the columns, and then their moments."""

    moments: Moments = field(default_factory=Moments)
    held: list[tuple[Array, Array]] = field(default_factory=list)
    # What the last batch was given with, and its model once that has been asked for.
    options: Options = field(default_factory=dict)
    fit: Fit | None = None

    @property
    def rows(self) -> int:
        """Their number, not counting those of weight zero."""
        return self.moments.n_samples + sum(int(np.count_nonzero(w)) for _, w in self.held)

    def stacked(self) -> tuple[Array, Array | None]:
        """Return the held rows, and their weights unless all are 1."""
        table, weights = (np.concatenate(parts) for parts in zip(*self.held, strict=True))
        return table, None if (weights == 1).all() else weights.astype(table.dtype)


class IncrementalPCA(Centred):
    """PCA in batches, in place of scikit-learn's. The answer is that of the whole table.

    No component is dropped between batches, so their sizes and their order do not matter. It holds
    the rows while they are fewer than the columns, and after that their covariance matrix. The
    model is computed when it is first used.

    Parameters
    ----------
    n_components : int, float or str, optional
        As in `PCA`, except for the rule "cv".
    whiten : bool, default=False
        Whether to give each score variance one.
    copy, batch_size
        scikit-learn's, which change nothing.
    scale, prepare, rotation, n_jobs, verbose
        As in `PCA`, except for the step "difference".

    Attributes
    ----------
    components_, explained_variance_, explained_variance_ratio_, singular_values_ : arrays
        As in `PCA`, like `mean_`, `scale_`, `loadings_`, `noise_variance_` and `n_components_`.
    var_ : array of shape (n_features,)
        The variance of each column, with the divisor ``n_samples``.
    n_samples_seen_ : int
        The number of rows so far.

    Examples
    --------
    >>> from hotelling_pca import IncrementalPCA
    >>> model = IncrementalPCA(1)
    >>> for batch in ([[0, 0], [3, 4]], [[6, 8]]):
    ...     _ = model.partial_fit(batch)
    >>> model.components_.round(2), model.n_samples_seen_
    (array([[0.6, 0.8]]), 3)
    """

    def __init__(
        self,
        n_components: int | float | str | None = None,
        *,
        whiten: bool = False,
        copy: bool = True,
        batch_size: int | None = None,
        scale: bool = False,
        prepare: Steps = None,
        rotation: str | None = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self._keep(locals())

    def partial_fit(
        self,
        X: Any,
        y: object = None,
        check_input: bool = True,
        sample_weight: ArrayLike | None = None,
    ) -> "IncrementalPCA":
        """Add a batch of rows. If that raises, the model is as it was.

        Parameters
        ----------
        X : array, frame or sparse matrix of shape (n_samples, n_features)
            The batch, of any number of rows.
        y, check_input : ignored
            They are scikit-learn's.
        sample_weight : array of shape (n_samples,), optional
            How often each row counts.

        Returns
        -------
        self
        """
        seen = vars(self).get("_seen")
        table = as_table(X, estimator=self)
        validate_data(self, X, reset=seen is None, skip_check_array=True)
        self._seen = self._with_rows(seen or Seen(), table, as_weights(sample_weight, table))
        self._library = library_of(X)
        self.__dict__.pop("_fitted", None)
        return self

    @property
    def var_(self) -> Array:
        """The variance of each column, with the divisor ``n_samples``."""
        variances: Array = self._fit["column_variances"]
        return variances

    @property
    def n_samples_seen_(self) -> int:
        """The number of rows so far."""
        self._require_fit()
        return self._seen.rows

    @property
    def batch_size_(self) -> int:
        """The size that scikit-learn's batches would have."""
        self._require_fit()
        return optional(whole, "batch_size", self.batch_size) or 5 * self.n_features_in_

    def __sklearn_is_fitted__(self) -> bool:
        return "_seen" in vars(self)

    def _fit_any(self, X: Any, sample_weight: Any) -> Table | None:
        self.__dict__.pop("_seen", None)
        return super()._fit_any(X, sample_weight)

    def _fit_rows(self, table: Table, weights: Array | None) -> None:
        seen = self._with_rows(Seen(), table, weights)
        model = self._solve(seen)
        if model.fact("lacks_digits") and (weights is None or isinstance(table, np.ndarray)):
            self._fit_table(table, weights)
        else:
            self._fitted = self._checked(model)
        self._seen = seen

    def _fit_moments(self, moments: Moments) -> None:
        super()._fit_moments(moments)
        self._seen = Seen(moments, options=self._all_options())

    def _with_rows(self, seen: Seen, table: Table, weights: Array | None) -> Seen:
        options, (rows, columns) = self._all_options(), table.shape
        _moments.refuse_in_parts(steps(self.prepare))
        if seen.options and seen.options["steps"] != options["steps"]:
            raise ValueError("prepare has changed between batches; call fit to start again")
        if options.get("components", 0) > columns:
            raise ValueError(f"n_components={self.n_components} is more than the {columns} columns")
        if seen.moments.n_samples or seen.rows + rows >= columns:
            earlier = self._moments_of(*seen.stacked()) if seen.held else seen.moments
            both = [earlier, self._moments_of(table, weights)]
            return Seen(_moments.merge(both, self.n_jobs), options=options)
        held = copy.copy(dense(table))
        weights = np.ones(rows) if weights is None else weights
        if not (np.isfinite(weights) & (weights >= 0)).all():
            raise ValueError("every weight in sample_weight must be finite and at least 0")
        check = functools.partial(native.check_rows, held.astype(np.float64, copy=False), options)
        run(check, work=held.size, names=self._names)
        return Seen(held=[*seen.held, (held, weights)], options=options)

    def _solve(self, seen: Seen) -> native.Model:
        if not seen.held:
            return self._model_of(seen.moments, seen.options)
        job = functools.partial(native.fit, *seen.stacked(), seen.options)
        return run(job, n_jobs=self.n_jobs, names=self._names)[0]

    @property
    def _fit(self) -> Fit:
        self._require_fit()
        if "_fitted" in vars(self):
            return self._fitted
        if self._seen.fit is None:
            try:
                self._seen.fit = self._checked(self._solve(self._seen))
            except ValueError as error:
                raise NotFittedError(f"the batches so far give no model: {error}") from None
        return self._seen.fit
