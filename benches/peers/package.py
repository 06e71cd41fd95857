"""Hotelling's own Python package."""

import numpy as np

from hotelling_pca import PCA
from support import Entry


def installed() -> Entry:
    return "Hotelling", lambda: None, lambda _: []


def pca(x: np.ndarray, k: int) -> Entry:
    return "Hotelling", lambda: PCA(k).fit(x), lambda model: model.explained_variance_


def linear_map(x: np.ndarray, k: int, method: str) -> Entry:
    model = PCA(k).fit(x)
    given = x if method == "transform" else model.transform(x)
    return "Hotelling", lambda: getattr(model, method)(given), lambda output: output[-1]
