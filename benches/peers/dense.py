"""Products, eigenpairs and the SVD, by BLAS and LAPACK."""

import numpy as np

from support import blas, on_blas


def product(a):
    return blas(), lambda: a @ a, lambda c: c[-1]


def covariance(x):
    x -= x.mean(axis=0)
    return blas(), lambda: x.T @ x, lambda q: q[-1] / (len(x) - 1)


def all_pairs(a):
    return on_blas("dsyevd"), lambda: np.linalg.eigh(a), lambda result: result[0][::-1]


def values_alone(a):
    return on_blas("dsyevd"), lambda: np.linalg.eigvalsh(a), lambda values: values[::-1]


def leading_pairs(a, k):
    from scipy.linalg import eigh

    last = [len(a) - k, len(a) - 1]
    return (
        on_blas("dsyevr"),
        lambda: eigh(a, subset_by_index=last, check_finite=False),
        lambda result: result[0][::-1],
    )


def svd_by_jacobi(a):
    from scipy.linalg.lapack import dgejsv

    # Accurate for any scaling of the columns, with both thin factors, and room for blocked QR.
    job = lambda: dgejsv(a, joba=0, jobu=0, jobv=0, lwork=2 * a.size + 4 * a.shape[1] ** 2)
    return on_blas("dgejsv"), job, lambda result: result[0] * result[3][0] / result[3][1]


def svd_by_division(a):
    return (
        on_blas("dgesdd"),
        lambda: np.linalg.svd(a, full_matrices=False),
        lambda result: result[1],
    )
