"""PCA of a sparse table, and a few eigenpairs of a sparse matrix, each in its best layout."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.sparse import coo_array, csc_matrix

from support import Timed, on_blas, other_versions, threads


def compressed_rows(values, rows, columns, shape):
    return coo_array((values, (rows, columns)), shape=shape).tocsr()


def by_arpack(k, **entries):
    from sklearn.decomposition import PCA

    x, model = compressed_rows(**entries), PCA(k, svd_solver="arpack", random_state=0)
    return on_blas("scikit-learn"), lambda: model.fit(x), lambda model: model.explained_variance_


def by_scranpy(k, **entries):
    from scranpy import run_pca

    genes_by_cells = csc_matrix(compressed_rows(**entries).T)
    job = lambda: run_pca(genes_by_cells, number=k, num_threads=threads())
    return "scranpy", job, lambda result: result["variance_explained"]


def by_irlba(k, **entries):
    def r(*arguments):
        return subprocess.run(
            ["Rscript", *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    if not shutil.which("Rscript") or not r("-e", "cat(system.file(package = 'irlba'))"):
        raise ImportError("no Rscript with irlba is on the PATH")
    x = compressed_rows(**entries).tocsc()

    def job():
        with TemporaryDirectory() as folder:
            path = Path(folder) / "table"
            path.write_bytes(b"".join([x.indptr.astype("i4"), x.indices.astype("i4"), x.data]))
            versions, seconds, *variances = r(
                Path(__file__).with_name("irlba.R"), path, *x.shape, k
            ).splitlines()
        other_versions.update(versions.split(","))
        return Timed(float(seconds), variances)

    return "irlba", job, lambda variances: variances


def by_eigsh(exact, k, **entries):
    """`exact` is the spectrum from the wanted end. The tolerance is Hotelling's."""
    from scipy.sparse.linalg import eigsh

    a, sign = compressed_rows(**entries), np.sign(exact[-1] - exact[0])
    start = np.random.default_rng(0).standard_normal(a.shape[0])

    def answer(result):
        found = sign * np.sort(sign * result[0])
        wanted = list(exact[:k])
        for value in found:
            assert np.abs(exact - value).min() < 1e-9, "eigsh gave a number that is no eigenvalue"
            copies = [other for other in wanted if abs(other - value) < 1e-9]
            if copies:
                wanted.remove(copies[0])
        repeated = sum(np.count_nonzero(np.abs(exact - value) < 1e-9) > 1 for value in wanted)
        return (
            f"missed {len(wanted)} of the {k} eigenvalues, {repeated} of them repeated ones"
            if wanted
            else found
        )

    return (
        on_blas("eigsh"),
        lambda: eigsh(a, k, which="SA" if sign > 0 else "LA", tol=1e-9, v0=start),
        answer,
    )
