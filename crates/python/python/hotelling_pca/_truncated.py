"""PCA without centring."""

import functools

import numpy as np

from ._calls import run
from ._fit import frozen
from ._moments import Moments
from ._parameters import Options, Seed, Steps, kept, seed, word
from ._plain import Plain
from ._tables import Array, Table


class TruncatedSVD(Plain):
    """The leading singular vectors, in place of scikit-learn's. The answer is always exact.

    It is PCA without centring, as latent semantic analysis and the shrinking of embeddings need.

    Parameters
    ----------
    n_components : int, float or str, default=2
        A count, a share of the sum of squares, or a rule as in `PCA`.
    algorithm, n_iter, n_oversamples, power_iteration_normalizer, tol
        scikit-learn's, which change nothing.
    random_state, scale, prepare, n_jobs, verbose
        As in `PCA`. Scaling divides each column by its root mean square.

    Attributes
    ----------
    components_ : array of shape (n_components, n_features)
        The right singular vectors.
    singular_values_ : array of shape (n_components,)
        Their singular values, in falling order.
    explained_variance_, explained_variance_ratio_ : arrays of shape (n_components,)
        The variance of each score about its own mean, which need not fall, and its share of the
        table's.

    Examples
    --------
    >>> from hotelling_pca import TruncatedSVD
    >>> TruncatedSVD(1).fit([[3, 0], [4, 0], [0, 1]]).singular_values_.round(6)
    array([5.])
    """

    _least_shape = (1, 1)

    def __init__(
        self,
        n_components: int | float | str = 2,
        *,
        algorithm: str = "randomized",
        n_iter: int = 5,
        n_oversamples: int = 10,
        power_iteration_normalizer: str = "auto",
        random_state: Seed = None,
        tol: float = 0.0,
        scale: bool = False,
        prepare: Steps = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self._keep(locals())

    @property
    def explained_variance_(self) -> Array:
        """The variance of each score about its own mean."""
        self._require_fit()
        variances: Array = frozen(self._centred[0])
        return variances

    @property
    def explained_variance_ratio_(self) -> Array:
        """The same as a share of the table's variance."""
        variances = self.explained_variance_
        shares: Array = frozen(variances / (self._centred[1] or 1.0))
        return shares

    def _options(self) -> Options:
        word("algorithm", self.algorithm, ("arpack", "randomized"))
        fixed = {"kind": "pca", "center": False, "ddof": 0}
        return {**fixed, "seed": seed(self.random_state), **kept(self.n_components)}

    def _fit_table(self, table: Table, weights: Array | None = None) -> list[Array]:
        tables = super()._fit_table(table, weights)
        job = functools.partial(self._fit.model.centred_variances, table, weights)
        self._keep_centred(*run(job, work=self._fit.work(table), n_jobs=self.n_jobs))
        return tables

    def _fit_moments(self, moments: Moments) -> None:
        super()._fit_moments(moments)
        job = functools.partial(moments._of_rows().centred_variances, self._fit.model)
        self._keep_centred(*run(job, n_jobs=self.n_jobs))

    def _keep_centred(self, variances: list[float], total: float) -> None:
        self._centred = np.array(variances, dtype=self.components_.dtype), total
