"""The methods of the models that are Gaussian distributions."""

from typing import Any

import numpy as np

from ._base import Estimator
from ._calls import run
from ._fit import aligned
from ._tables import Array


class Likelihood(Estimator):
    """A model that gives rows a likelihood."""

    def score_samples(self, X: Any) -> Array:
        """Return the logarithm of each row's density, in the table's own units."""
        fit, table = self._fit, self._new_rows(X)
        values = run(
            lambda call: fit.model.log_likelihoods(table, fit.width, call),
            work=3 * fit.work(table),
            n_jobs=self.n_jobs,
            names=fit.names,
        )
        return aligned(values, table)

    def score(self, X: Any, y: object = None) -> float:
        """Return the mean of `score_samples`."""
        return float(np.nanmean(self.score_samples(X)))


class Gaussian(Likelihood):
    """One that also gives its covariance matrix."""

    def get_covariance(self) -> Array:
        """Return the covariance matrix of the components and the noise, in the table's units."""
        return self._covariance(inverts=False)

    def get_precision(self) -> Array:
        """Return the inverse of `get_covariance`."""
        return self._covariance(inverts=True)

    def _covariance(self, inverts: bool) -> Array:
        fit = self._fit
        return run(
            lambda call: fit.model.covariance(fit.width, inverts, call),
            work=self.n_features_in_**3,
            n_jobs=self.n_jobs,
        )
