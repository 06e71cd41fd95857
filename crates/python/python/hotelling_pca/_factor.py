"""Factor analysis."""

import warnings

from numpy.typing import ArrayLike

from ._likelihood import Gaussian
from ._parameters import Options, Seed, Steps, optional, seed, whole, word
from ._tables import Array, Table
from ._uncertainty import Uncertain

DEFAULT_CAP = 1000


class FactorAnalysis(Uncertain, Gaussian):
    """A few hidden factors that explain the correlations, in place of scikit-learn's.

    The fit goes on to the maximum of the likelihood, from several starts.

    Parameters
    ----------
    n_components : int or "parallel", optional
        The number k of factors, or that of parallel analysis. The default is d, the number of
        features. Unless ``(d - k)**2 >= d + k``, many sets of loadings fit equally well, and there
        is a warning.
    max_iter : int, default=1000
        The cap on steps from each start. Reaching the default is an error, and any other a warning.
    rotation : {"varimax", "quartimax", "promax", "oblimin"}, optional
        As in R, varimax and quartimax give every feature the same say, whatever its unit.
    tol, copy, noise_variance_init, svd_method, iterated_power
        scikit-learn's, which change nothing.
    bootstrap, missing, random_state, scale, prepare, n_jobs, verbose
        As in `PCA`. The scores and `loadings_` are the same with or without scaling.

    Attributes
    ----------
    components_ : array of shape (n_components, n_features)
        The weight of each factor in each feature, in the feature's unit.
    noise_variance_ : array of shape (n_features,)
        The variance of each feature that the factors leave.
    loadings_, uniquenesses_ : frame and array
        The same two for features of variance one, as R's ``factanal`` prints them.
    factor_correlations_ : array of shape (n_components, n_components)
        The correlations of the factors, which an oblique rotation allows.
    goodness_ : dict or None
        The test of the model, as R's psych gives it: "chi_squared", "degrees_of_freedom",
        "p_value", "rmsea", "tli" and "bic".
    kmo_ : array of shape (n_features,)
        Each feature's measure of sampling adequacy, or NaN. `save` does not write it.
    intervals_ : dict
        The ends of the 95% intervals, after a `bootstrap`.
    loglike_ : list of float
        The log-likelihood of the fitted rows, as its only entry.
    n_iter_ : int
        The steps from the start that was kept.

    Examples
    --------
    >>> import numpy as np
    >>> from hotelling_pca import FactorAnalysis
    >>> random = np.random.default_rng(0)
    >>> X = random.normal(size=(5000, 1)) * [3, 2, 1] + random.normal(size=(5000, 3))
    >>> FactorAnalysis(1).fit(X).components_.round()
    array([[3., 2., 1.]])
    """

    _least_shape = (2, 2)

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        tol: float = 1e-2,
        copy: bool = True,
        max_iter: int = DEFAULT_CAP,
        noise_variance_init: ArrayLike | None = None,
        svd_method: str = "randomized",
        iterated_power: int = 3,
        rotation: str | None = None,
        random_state: Seed = 0,
        bootstrap: int | None = None,
        missing: str | None = None,
        scale: bool = False,
        prepare: Steps = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self._keep(locals())

    @property
    def noise_variance_(self) -> Array:
        """The variance of each feature that the factors leave."""
        variances: Array = self._fit["noise"]
        return variances

    @property
    def uniquenesses_(self) -> Array:
        """The same as a share of the feature's variance."""
        shares: Array = self._fit["uniquenesses"]
        return shares

    @property
    def factor_correlations_(self) -> Array:
        """The correlations of the factors."""
        correlations: Array = self._fit["correlations"]
        return correlations

    @property
    def goodness_(self) -> dict[str, float] | None:
        """The test of the model, unless it has no degree of freedom or the table is too wide."""
        names = ("chi_squared", "degrees_of_freedom", "p_value", "rmsea", "tli", "bic")
        numbers = self._fit["goodness"]
        return dict(zip(names, numbers, strict=True)) if numbers else None

    @property
    def loglike_(self) -> list[float]:
        """The log-likelihood of the fitted rows, as its only entry."""
        return [self._fit["log_likelihood"]]

    @property
    def n_iter_(self) -> int:
        """The steps from the start that was kept."""
        return int(self._fit["convergence"][1])

    def _options(self) -> Options:
        cap = whole("max_iter", self.max_iter)
        return {
            "kind": "factor",
            "rule": self.n_components if isinstance(self.n_components, str) else None,
            "components": min(self._width(1), self._most),
            "seed": seed(self.random_state),
            "max_iterations": None if cap == DEFAULT_CAP else cap,
            "rotation": optional(word, "rotation", self.rotation),
        }

    def _width(self, count: int) -> int:
        if isinstance(self.n_components, str):
            return count
        d = int(self.n_features_in_)
        return d if self.n_components is None else whole("n_components", self.n_components, 1, d)

    def _fit_table(self, table: Table, weights: Array | None = None) -> list[Array]:
        # So many factors give every covariance exactly, and any more would be zero.
        self._most = min(table.shape) - 1
        self.kmo_ = super()._fit_table(table)[0][0]
        d, k = table.shape[1], self.n_components_
        if (d - k) ** 2 < d + k:
            most = sum((d - j) ** 2 >= d + j for j in range(1, d))
            fault = f"{d} columns identify at most {most} factor(s), and not {k}"
            warnings.warn(f"{fault}; other loadings would fit as well as these", stacklevel=3)
        return []
