"""Tables in every form, and what is said of bad ones."""

import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse

from hotelling_pca import PCA, FactorAnalysis, KernelPCA, ProbabilisticPCA, SparsePCA
from support import WEATHER, close, python, table, variances

X = np.round(table() + 10)


def unaligned(x):
    return np.frombuffer(b"." + x.tobytes(), offset=1).reshape(x.shape)


def wide_indices(x):
    matrix = scipy.sparse.csr_array(x)
    matrix.indices = matrix.indices.astype(np.int64)
    return matrix


FORMS = {
    "by columns": np.asfortranarray,
    "strided": lambda x: np.repeat(x, 2, axis=1)[:, ::2],
    "backwards": lambda x: x[::-1].copy()[::-1],
    "unaligned": unaligned,
    "lists": np.ndarray.tolist,
    "masked": np.ma.masked_array,
    **{kind: lambda x, kind=kind: x.astype(kind) for kind in ["u1", "i8", "f2", "g", ">f8", "O"]},
    "pandas": pd.DataFrame,
    "nullable": lambda x: pd.DataFrame(x).convert_dtypes(),
    "arrow": lambda x: pd.DataFrame(x).convert_dtypes(dtype_backend="pyarrow"),
    "polars": pl.DataFrame,
    **{it: getattr(scipy.sparse, f"{it}_array") for it in ["csr", "csc", "coo", "lil", "bsr"]},
    "csr matrix of integers": lambda x: scipy.sparse.csr_matrix(x.astype(int)),
    "indices of two sizes": wide_indices,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_fit_and_scores(form):
    x = FORMS[form](X)
    pca = PCA(3).fit(x)
    close(pca.explained_variance_, variances(X)[:3])
    close(pca.transform(x), (X - X.mean(axis=0)) @ pca.components_.T)


@pytest.mark.filterwarnings("ignore:.*feature names")
@pytest.mark.parametrize("form", [np.array, pd.DataFrame, pl.DataFrame, scipy.sparse.csc_array])
def test_single_precision_stays_single(form):
    single = form(X.astype(np.float32))
    pca, double = PCA(3).fit(single), PCA(3).fit(X)
    assert {pca.components_.dtype, pca.transform(single).dtype} == {np.dtype(np.float32)}
    assert pca.transform(X).dtype == np.float64
    close(pca.transform(X), double.transform(single), 1e-4, 1e-4)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's count of memory")
@pytest.mark.parametrize(
    "x",
    [
        "np.ones((400_000, 100), 'f4')",
        "np.ones((200_000, 100), order='F')",
        "scipy.sparse.eye_array(300_000, 200, format='lil')",
    ],
)
def test_a_large_table_is_not_copied_or_made_dense(x):
    code = f"""
import resource, numpy as np, scipy.sparse, hotelling_pca
x = {x}
x[0, 0] = 5
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
before = peak()
hotelling_pca.PCA(1).fit_transform(x)
print(peak() - before)"""
    assert int(python(code)) < 60


def test_a_mapped_file_is_read_in_place(tmp_path):
    np.save(tmp_path / "x.npy", X)
    mapped = np.load(tmp_path / "x.npy", mmap_mode="r")
    close(PCA().fit(mapped).explained_variance_, variances(X))


def with_cell(value):
    frame = WEATHER.astype(object if isinstance(value, str) else float)
    frame.loc[7, "wind"] = value
    return frame


@pytest.mark.parametrize(
    ("model", "x", "message"),
    [
        (PCA(), with_cell(np.nan), 'row 7, column "wind": the value is NaN'),
        (PCA(), pl.from_pandas(with_cell(np.nan)), 'row 7, column "wind"'),
        (PCA(), with_cell(np.nan).convert_dtypes(), 'row 7, column "wind"'),
        (PCA(), np.ma.masked_equal([[1, 2], [3, 4], [5, -9]], -9), "row 2, column 1"),
        (PCA(), scipy.sparse.csc_array([[1, 0], [np.inf, 1]]), "row 1, column 0"),
        (ProbabilisticPCA(), with_cell(np.inf), 'row 7, column "wind"'),
        (PCA(), with_cell("calm").astype({"wind": str}), "drop or encode 'wind'"),
        (PCA(), WEATHER.assign(day=pd.Timestamp(0)), "drop or encode 'day'"),
        (PCA(), pl.from_pandas(WEATHER).with_columns(day=pl.date(2000, 1, 1)), "encode 'day'"),
        (PCA(prepare="log"), WEATHER[["humidity"]].assign(z=0), 'row 0, column "z": prepare="log"'),
        (FactorAnalysis(1), WEATHER.assign(same=1), 'column "same" is constant'),
        (PCA(), np.ones((5, 3)), "every column is constant"),
        (PCA(), X * 1e200, "overflows; use scale=True"),
        (KernelPCA(kernel="rbf"), X * 100, "no neighbour; use scale=True"),
        (PCA(9), X, "n_components=9 is more than the 8 columns"),
        (PCA(-1), X, "n_components must be between 0"),
        (PCA(1.5), X, "a share between 0 and 1"),
        (PCA("elbow"), X, '"elbow"; its names are "mle"'),
        (PCA(prepare="logg"), X, "log1p"),
        (PCA(n_jobs=0), X, "n_jobs cannot be 0"),
        (SparsePCA(alpha=1), X, "dictionary learning"),
    ],
)
def test_a_fault_is_a_value_error_that_says_where(model, x, message):
    with pytest.raises(ValueError, match=message):
        model.fit(x)


@pytest.mark.parametrize(
    "options", [{"scale": "no"}, {"top": 2.5}, {"rotation": 1}, {"prepare": 3}]
)
def test_a_parameter_of_the_wrong_type_is_named(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        PCA(**options).fit(X)


def test_a_damaged_sparse_matrix_is_refused():
    matrix = scipy.sparse.csr_array(X)
    matrix.indices[5] = 99
    with pytest.raises(ValueError, match="position 5 lies outside"):
        PCA().fit(matrix)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits Linux's address space")
def test_too_little_memory_is_a_memory_error():
    code = """
import resource, numpy as np, hotelling_pca
x = np.random.default_rng(0).normal(size=(30_000, 2))
with open("/proc/self/statm") as file:
    used = int(file.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**30,) * 2)
try:
    hotelling_pca.KernelPCA(2, n_jobs=1).fit(x)
except MemoryError as error:
    print(error)"""
    assert "GiB of memory" in python(code)


def test_a_fitted_attribute_cannot_be_changed_unnoticed():
    pca = PCA(2).fit(X)
    with pytest.raises(ValueError, match="read-only"):
        pca.components_[0] *= -1
    with pytest.raises(AttributeError):
        pca.mean_ = 0


def test_scores_and_rebuilt_rows_fill_arrays_that_numpy_owns():
    x = table(rows=3000, columns=40)
    pca = PCA(4, scale=True).fit(x)
    scores = pca.transform(x)
    rebuilt = pca.inverse_transform(scores)
    assert scores.flags.owndata
    assert rebuilt.flags.owndata
    mean, deviation = x.mean(axis=0), x.std(axis=0, ddof=1)
    close(scores, (x - mean) / deviation @ pca.components_.T)
    close(rebuilt, scores @ pca.components_ * deviation + mean)
