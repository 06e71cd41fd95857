"""Plain, sparse, robust and kernel PCA, and factor analysis."""

import numpy as np
from sklearn.decomposition import PCA, FactorAnalysis, KernelPCA, SparsePCA

from support import Entry, on_blas


def pca(x, k):
    return (
        on_blas("scikit-learn"),
        lambda: PCA(k, random_state=0).fit(x),
        lambda model: model.explained_variance_,
    )


def swept(stored: np.ndarray, is_transposed: bool, k: int) -> Entry:
    return pca(stored.T if is_transposed else stored, k)


def linear_map(x: np.ndarray, components: np.ndarray, mean: np.ndarray, method: str) -> Entry:
    model = PCA(len(components))
    model.components_, model.mean_, model.explained_variance_ = (
        components,
        mean,
        np.ones(len(components), x.dtype),
    )
    return on_blas("scikit-learn"), lambda: getattr(model, method)(x), lambda output: output[-1]


def log_variances_by_svd(x, k):
    """Logarithms, so that the small variances count as much as the large."""
    return (
        on_blas("full SVD"),
        lambda: PCA(k, svd_solver="full").fit(x),
        lambda model: np.log(model.explained_variance_),
    )


def sparse(x, k):
    # The fastest setting that finds the support, from a search over alpha, method and tol.
    model = SparsePCA(k, alpha=20, method="cd", tol=1e-2, random_state=0)
    return (
        on_blas("SparsePCA"),
        lambda: model.fit(x),
        lambda model: (model.components_ != 0).sum(axis=0),
    )


def inexact_alm(x):
    """Algorithm 5 of Lin, Chen and Ma (2010), with its usual constants."""
    price, top = 1 / np.sqrt(max(x.shape)), np.linalg.norm(x, 2)
    multiplier, outliers, penalty = (
        x / max(top, np.abs(x).max() / price),
        np.zeros_like(x),
        1.25 / top,
    )
    for _ in range(1000):
        u, values, vt = np.linalg.svd(x - outliers + multiplier / penalty, full_matrices=False)
        rank = np.count_nonzero(values > 1 / penalty)
        low_rank = (u[:, :rank] * (values[:rank] - 1 / penalty)) @ vt[:rank]
        rest = x - low_rank + multiplier / penalty
        outliers = np.sign(rest) * np.maximum(np.abs(rest) - price / penalty, 0)
        gap = x - low_rank - outliers
        if np.linalg.norm(gap) < 1e-7 * np.linalg.norm(x):
            break
        multiplier, penalty = multiplier + penalty * gap, 1.5 * penalty
    return low_rank


def robust(x):
    return on_blas("numpy"), lambda: inexact_alm(x), lambda low_rank: low_rank[-1]


def kernel(x, k, gamma):
    # Of the other solvers, the dense one is far slower, and the randomized one is not exact.
    model = KernelPCA(k, kernel="rbf", gamma=gamma, eigen_solver="arpack", tol=1e-9, random_state=0)
    return (
        on_blas("scikit-learn"),
        lambda: model.fit(x),
        lambda model: model.eigenvalues_ / (len(x) - 1),
    )


def factor(x, k, our_likelihood):
    def likelihood(model):
        found = model.score(x) * len(x)
        assert found <= our_likelihood + 1e-12 * abs(found), (
            "scikit-learn found the higher likelihood"
        )
        return [found]

    return on_blas("scikit-learn"), lambda: FactorAnalysis(k, random_state=0).fit(x), likelihood
