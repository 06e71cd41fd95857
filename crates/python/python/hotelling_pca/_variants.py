"""The models that scikit-learn lacks: probabilistic, sparse and robust PCA, and autoencoders."""

from collections.abc import Sequence
from typing import Any

from ._base import Estimator
from ._likelihood import Likelihood
from ._parameters import Options, Seed, Steps, number, optional, seed, several, whole, word
from ._tables import Array, Table


class Iterative(Estimator):
    """A model whose fit is an iteration."""

    n_components: int | None
    max_iter: int | None
    tol: float | None

    @property
    def n_iter_(self) -> int:
        """The steps of the fit, of which a closed form counts as one."""
        return max(int(self._fit["convergence"][1]), 1)

    def _options(self) -> Options:
        return {
            "components": optional(whole, "n_components", self.n_components),
            "max_iterations": optional(whole, "max_iter", self.max_iter),
            "tolerance": optional(number, "tol", self.tol),
        }


class ProbabilisticPCA(Iterative, Likelihood):
    """PCA as a Gaussian model, which takes NaN as a gap, in the fit and in new rows.

    Parameters
    ----------
    n_components : int, optional
        The number of components. The default is 2, or 1 if the table has no more.
    max_iter : int, optional
        The cap on steps. Reaching it is a warning, and reaching the default an error.
    tol : float, optional
        The relative change in a step at which the fit ends.
    random_state, scale, prepare, n_jobs, verbose
        As in `PCA`.

    Attributes
    ----------
    components_, explained_variance_, explained_variance_ratio_, loadings_, mean_, scale_
        As in `PCA`. Variances have the divisor ``n_samples``.
    noise_variance_ : float
        The variance in every direction at right angles to the components.

    Examples
    --------
    >>> import numpy as np
    >>> from hotelling_pca import ProbabilisticPCA
    >>> X = np.outer(np.arange(20.0), [1, 2, 3])
    >>> X[7, 1] = np.nan
    >>> ProbabilisticPCA(1).fit(X).fill(X)[7].round(2)
    array([ 7., 14., 21.])
    """

    _takes_gaps = True
    _least_shape = (2, 2)

    def __init__(
        self,
        n_components: int | None = None,
        *,
        max_iter: int | None = None,
        tol: float | None = None,
        random_state: Seed = None,
        scale: bool = False,
        prepare: Steps = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self._keep(locals())

    def fill(self, X: Any) -> Array:
        """Return the rows with each NaN estimated from the row's other cells."""
        return self._fit.apply("fill", self._new_rows(X), self.n_jobs)

    @property
    def noise_variance_(self) -> float:
        """The variance in every direction at right angles to the components."""
        return float(self._fit["noise"])

    def _options(self) -> Options:
        return {**super()._options(), "kind": "ppca", "seed": seed(self.random_state)}


class SparsePCA(Iterative):
    """Components of a few features each, by the elastic net of Zou, Hastie and Tibshirani.

    scikit-learn's class of this name is dictionary learning, which solves another problem.

    Parameters
    ----------
    n_components : int, optional
        The number of components. The default is the length of a list below, or else 2.
    nonzeros : int or list of int, optional
        How many features each component may use. The default is the root of their number.
    l1 : float or list of float, optional
        The lasso penalty, in place of `nonzeros`.
    ridge : float, optional
        A variance. A larger one selects correlated features together.
    alpha : None
        scikit-learn's penalty, which has no equivalent here and is refused.
    max_iter, tol
        As in `ProbabilisticPCA`.
    random_state
        It changes nothing, since no part of the fit is random.
    scale, prepare, n_jobs, verbose
        As in `PCA`.

    Attributes
    ----------
    components_, loadings_, mean_, scale_
        As in `PCA`, with exact zeros.
    explained_variance_, explained_variance_ratio_ : arrays of shape (n_components,)
        What each component adds to the earlier ones.

    Examples
    --------
    >>> from hotelling_pca import SparsePCA
    >>> X = [[3, 4, 0.1], [-3, -4, 0], [6, 8, -0.1], [-6, -8, 0]]
    >>> SparsePCA(1, nonzeros=2).fit(X).components_.round(2)
    array([[0.6, 0.8, 0. ]])
    """

    def __init__(
        self,
        n_components: int | None = None,
        *,
        nonzeros: int | Sequence[int] | None = None,
        l1: float | Sequence[float] | None = None,
        ridge: float | None = None,
        alpha: None = None,
        max_iter: int | None = None,
        tol: float | None = None,
        random_state: Seed = None,
        scale: bool = False,
        prepare: Steps = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self._keep(locals())

    def _options(self) -> Options:
        if self.alpha is not None:
            raise ValueError(
                "alpha is the penalty of scikit-learn's SparsePCA, which is dictionary learning. "
                "This is the elastic net, where the same number would give other components; "
                "use nonzeros for the features in each component, or the penalty l1"
            )
        if self.nonzeros is not None and self.l1 is not None:
            raise ValueError("nonzeros and l1 both say how sparse to be; give one of them")
        return {
            **super()._options(),
            "kind": "sparse",
            "nonzeros": several(whole, "nonzeros", self.nonzeros),
            "l1": several(number, "l1", self.l1),
            "ridge": optional(number, "ridge", self.ridge),
        }


class RobustPCA(Iterative):
    """PCA of a table that has been split into a part of low rank and a few grossly wrong cells.

    NaN is a gap. In a row that is transformed, it is estimated from the other cells.

    Parameters
    ----------
    n_components : int, optional
        The number of components. The default is the rank that is found, which it does not limit.
    outlier_penalty : float, optional
        The price of an outlier, which the program calls lambda. The default follows from the shape.
    max_iter, tol
        As in `ProbabilisticPCA`.
    random_state, scale, prepare, n_jobs, verbose
        As in `PCA`. Scaling goes by medians, which outliers cannot move.

    Attributes
    ----------
    low_rank_, outliers_ : arrays of shape (n_samples, n_features)
        The cleaned table, and what was taken from each cell. `save` writes neither.
    rank_ : int
        The rank of the cleaned table.
    components_, explained_variance_, explained_variance_ratio_, loadings_, mean_, scale_
        As in `PCA`, of the cleaned table.

    Examples
    --------
    >>> import numpy as np
    >>> from hotelling_pca import RobustPCA
    >>> X = np.outer(np.cos(np.arange(40)), np.sin(np.arange(1, 31)))
    >>> X[3, 5] += 100
    >>> np.argwhere(abs(RobustPCA().fit(X).outliers_) > 1)
    array([[3, 5]])
    """

    _takes_gaps = True

    def __init__(
        self,
        n_components: int | None = None,
        *,
        outlier_penalty: float | None = None,
        max_iter: int | None = None,
        tol: float | None = None,
        random_state: Seed = None,
        scale: bool = False,
        prepare: Steps = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self._keep(locals())

    @property
    def rank_(self) -> int:
        """The rank of the cleaned table."""
        return int(self._fit["rank"])

    def _options(self) -> Options:
        penalty = optional(number, "outlier_penalty", self.outlier_penalty)
        own = {"kind": "robust", "lambda": penalty, "seed": seed(self.random_state)}
        return {**super()._options(), **own}

    def _fit_table(self, table: Table, weights: Array | None = None) -> list[Array]:
        self.low_rank_, self.outliers_ = super()._fit_table(table)
        return []


class Autoencoder(Iterative):
    """An encoder and a decoder, trained by descent. A linear one finds the subspace of PCA.

    Parameters
    ----------
    n_components : int, optional
        The length of the code. The default is 2, or 1 if the table has no more.
    hidden : list of int, default=()
        The widths of the encoder's tanh layers.
    decoder : {"mirrored", "linear"}, default="mirrored"
        Whether the decoder has those layers in reverse.
    optimizer : {"descent", "momentum", "adam"}, optional
        How gradients become moves.
    step_size : float, optional
        The first step, for the table scaled to a mean variance of one.
    batch_size : int, optional
        The most rows that one move learns from.
    max_iter, tol
        As in `ProbabilisticPCA`, where a step is an epoch.
    random_state, scale, prepare, n_jobs, verbose
        As in `PCA`.

    Attributes
    ----------
    training_error_ : float
        The mean squared distance of a fitted row from its reconstruction.
    components_, explained_variance_, explained_variance_ratio_, loadings_
        If the decoder is linear, those of the subspace that it spans. A code is not the
        coordinates along them.

    Examples
    --------
    >>> from hotelling_pca import Autoencoder
    >>> Autoencoder(1).fit([[3, 4], [-3, -4], [6, 8.1], [-6, -8]]).components_.round(2)
    array([[0.6, 0.8]])
    """

    def __init__(
        self,
        n_components: int | None = None,
        *,
        hidden: Sequence[int] = (),
        decoder: str = "mirrored",
        optimizer: str | None = None,
        step_size: float | None = None,
        batch_size: int | None = None,
        max_iter: int | None = None,
        tol: float | None = None,
        random_state: Seed = None,
        scale: bool = False,
        prepare: Steps = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self._keep(locals())

    @property
    def training_error_(self) -> float:
        """The mean squared distance of a fitted row from its reconstruction."""
        return float(self._fit["error"])

    def _options(self) -> Options:
        return {
            **super()._options(),
            "kind": "autoencoder",
            "hidden": several(whole, "hidden", self.hidden) or [],
            "decoder": word("decoder", self.decoder),
            "optimizer": optional(word, "optimizer", self.optimizer),
            "step_size": optional(number, "step_size", self.step_size),
            "batch_size": optional(whole, "batch_size", self.batch_size),
            "seed": seed(self.random_state),
        }
