"""Adds a Python peer's run to the job.json in the given folder. `cargo xtask bench` calls it."""

import json
import statistics
import sys
import time
from pathlib import Path

import numpy as np
import scipy
import sklearn
from scipy.linalg import eigh
from sklearn.decomposition import PCA, SparsePCA
from threadpoolctl import threadpool_info

# Each peer returns its name, the job to time, and how to read the answer off the job's result.


def all_pairs(a, _):
    return "LAPACK dsyevd", lambda: np.linalg.eigh(a), lambda result: result[0][::-1]


def values_alone(a, _):
    return "LAPACK dsyevd", lambda: np.linalg.eigvalsh(a), lambda values: values[::-1]


def leading_pairs(a, k):
    last = [len(a) - k, len(a) - 1]
    return "LAPACK dsyevr", lambda: eigh(a, subset_by_index=last, check_finite=False), lambda result: result[0][::-1]


def product(a, _):
    return "OpenBLAS", lambda: a @ a, lambda c: c[-1]


def covariance(x, _):
    centered = x - x.mean(axis=0)
    return "OpenBLAS, already centred", lambda: centered.T @ centered, lambda q: q[-1] / (len(x) - 1)


def pca(x, k):
    return "scikit-learn", lambda: PCA(k, random_state=0).fit(x), lambda model: model.explained_variance_


def sparse(x, k):
    # The fastest setting that finds the support, from a search over alpha, method and tol.
    model = SparsePCA(k, alpha=20, method="cd", tol=1e-2, random_state=0)
    return "SparsePCA", lambda: model.fit(x), lambda model: (model.components_ != 0).sum(axis=0)


def inexact_alm(x):
    """Algorithm 5 of Lin, Chen and Ma (2010), with its usual constants."""
    price, top = 1 / np.sqrt(max(x.shape)), np.linalg.norm(x, 2)
    multiplier, outliers, penalty = x / max(top, np.abs(x).max() / price), np.zeros_like(x), 1.25 / top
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


def robust(x, _):
    return "inexact ALM on numpy", lambda: inexact_alm(x), lambda low_rank: low_rank[-1]


def peak_memory():
    line = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    return 1024 * int(line.split()[1])


def first_run(job):
    """The job's result, and how far it raised the resident memory, where Linux says."""
    if sys.platform != "linux":
        return job(), None
    Path("/proc/self/clear_refs").write_text("5")
    before = peak_memory()
    return job(), peak_memory() - before


def median_seconds(job):
    times = []
    while len(times) < 5 and sum(times) < 4 or sum(times) < 1:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main(folder):
    record = json.loads((folder / "job.json").read_text())
    asked = record["python"]
    x = np.fromfile(folder / "data.bin", "<f8").reshape(asked["shape"]).astype(asked["dtype"], copy=False)
    name, job, answer = globals()[asked["peer"]](x, asked["k"])
    result, peak = first_run(job)
    record["runs"].append({"name": name, "seconds": median_seconds(job), "answer": answer(result).tolist(), "bytes": peak})
    blas = {f"{p['internal_api']} {p['version']} with its {p.get('architecture')} kernel" for p in threadpool_info() if p["user_api"] == "blas"}
    versions = [f"numpy {np.__version__}", f"scipy {scipy.__version__}", f"scikit-learn {sklearn.__version__}"]
    record["versions"] = ", ".join(versions + sorted(blas))
    (folder / "job.json").write_text(json.dumps(record))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
