"""The bootstrap as a user of scikit-learn would write it."""

import numpy as np
from sklearn.decomposition import PCA

from support import Entry, on_blas


def loop(x: np.ndarray, k: int, count: int) -> Entry:
    def job() -> np.ndarray:
        random, own, fits = np.random.default_rng(0), PCA(k).fit(x).components_, []
        for _ in range(count):
            pca = PCA(k).fit(x[random.integers(len(x), size=len(x))])
            signs = np.sign(np.sum(pca.components_ * own, axis=1, keepdims=True))
            fits.append([*pca.explained_variance_, *(signs * pca.components_).ravel()])
        return np.percentile(fits, [2.5, 97.5], axis=0)

    return on_blas("scikit-learn"), job, lambda ends: ends[:, 0]
