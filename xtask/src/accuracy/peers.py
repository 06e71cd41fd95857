"""The peers of `cargo xtask accuracy`. Each prints one list of numbers for each matrix."""

import json
import sys
from collections.abc import Iterator

import numpy as np
import scipy.linalg
import sklearn
from sklearn.decomposition import PCA


def matrices(path: str) -> Iterator[np.ndarray]:
    """Each is stored as its rows, its columns, the bytes of its number type, and its cells."""
    numbers = np.fromfile(path, "<f8")
    while len(numbers):
        rows, columns, size = map(int, numbers[:3])
        yield numbers[3 : 3 + rows * columns].reshape(rows, columns).astype(f"f{size}")
        numbers = numbers[3 + rows * columns :]


def errors(a: np.ndarray, driver: str) -> list[float]:
    """The residual and the loss of orthogonality, in units of n eps."""
    values, u = scipy.linalg.eigh(a, driver=driver)
    unit = len(a) * np.finfo(float).eps
    residual = np.linalg.norm(a @ u - u * values, 1) / np.linalg.norm(a, 1)
    return [residual / unit, np.linalg.norm(u.T @ u - np.eye(len(a)), 1) / unit]


path, job, *arguments = sys.argv[1:]
if job == "pca":
    pca = PCA(int(arguments[0]), random_state=0)
    answers = [
        (
            f"scikit-learn {sklearn.__version__}",
            [pca.fit(x).explained_variance_.tolist() for x in matrices(path)],
        )
    ]
else:
    name = f"LAPACK's `dsy{{}}`, through scipy {scipy.__version__}"
    answers = [
        (name.format(driver), [errors(a, driver) for a in matrices(path)])
        for driver in ("ev", "evd")
    ]
print(json.dumps(answers))
