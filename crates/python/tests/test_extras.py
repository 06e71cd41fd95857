"""What scikit-learn lacks, against NumPy and SciPy."""

import numpy as np
import polars as pl
import pytest
import scipy.sparse
import scipy.sparse.linalg
import scipy.stats

from hotelling_pca import (
    PCA,
    Autoencoder,
    FactorAnalysis,
    IncrementalPCA,
    ProbabilisticPCA,
    RobustPCA,
    SparsePCA,
    TruncatedSVD,
    eigh,
    eigsh,
)
from support import WEATHER, close, table, variances

X = table()


def test_scaling_gives_the_correlations_eigenvalues():
    pca = PCA(scale=True).fit(X)
    close(pca.explained_variance_, np.linalg.eigvalsh(np.corrcoef(X.T))[::-1])
    close(pca.inverse_transform(pca.transform(X)), X)
    close(pca.get_covariance(), np.cov(X.T))


@pytest.mark.parametrize("kind", [PCA, FactorAnalysis])
def test_a_scaled_model_s_likelihood_is_in_the_table_s_units(kind):
    model = kind(2, scale=True).fit(X)
    normal = scipy.stats.multivariate_normal(model.mean_, model.get_covariance())
    close(model.score_samples(X), normal.logpdf(X))


@pytest.mark.parametrize("form", [np.array, scipy.sparse.csr_array])
def test_rows_are_prepared_and_the_columns_that_vary_most_are_kept(form):
    counts = np.random.default_rng(0).poisson(np.arange(1, 9), size=(100, 8)).astype(float)
    prepared = np.log1p(100 * counts / counts.sum(axis=1, keepdims=True))
    kept = np.sort(np.argsort(-prepared.var(axis=0))[:5])
    pca = PCA(2, prepare="total=100, log1p", top=5).fit(form(counts))
    close(pca.transform(form(counts)), PCA(2).fit_transform(prepared[:, kept]))
    assert list(pca.loadings_.index) == [f"x{j}" for j in kept]


def test_the_row_that_starts_a_difference_has_no_scores():
    scores = PCA(2, prepare=["difference"]).fit_transform(X)
    assert np.isnan(scores[0]).all()
    close(scores[1:], PCA(2).fit_transform(np.diff(X, axis=0)))


@pytest.mark.parametrize("rule", ["minka", "parallel", "gavish-donoho", "screenot", "kaiser", "cv"])
def test_a_rule_finds_a_planted_rank(rule):
    assert PCA(rule).fit(table(150, 30)).n_components_ == 3


def test_a_rule_that_finds_only_noise_stops():
    with pytest.raises(ValueError, match="no component passes"):
        PCA("gavish-donoho").fit(np.random.default_rng(0).normal(size=(200, 30)))


@pytest.mark.parametrize("form", [np.array, scipy.sparse.csr_array])
@pytest.mark.parametrize("kind", [PCA, IncrementalPCA, TruncatedSVD])
def test_a_weight_repeats_its_row(kind, form):
    weights = np.arange(len(X)) % 4
    weighted, repeated = (
        kind(3).fit(form(X), sample_weight=weights),
        kind(3).fit(X.repeat(weights, 0)),
    )
    for name in ["components_", "explained_variance_", "singular_values_"]:
        close(getattr(weighted, name), getattr(repeated, name))


def test_loadings_are_a_frame_of_the_table_s_library():
    pca = PCA(2, scale=True).fit(WEATHER)
    expected = WEATHER.corrwith(WEATHER.assign(z=pca.transform(WEATHER)[:, 1])["z"])
    close(pca.loadings_["pca1"][expected.index], expected)
    of_polars = PCA(2, scale=True).fit(pl.from_pandas(WEATHER)).loadings_
    assert of_polars["feature"].to_list() == list(WEATHER)
    close(of_polars["pca1"], expected)


@pytest.mark.parametrize("rotation", ["varimax", "quartimax", "promax", "oblimin"])
def test_a_rotation_keeps_the_rebuilt_rows(rotation):
    plain, turned = PCA(3).fit(X), PCA(3, rotation=rotation).fit(X)
    close(*(it.inverse_transform(it.transform(X)) for it in (plain, turned)))
    close(turned.transform(X).std(axis=0, ddof=1), np.ones(3))
    assert np.abs(turned.components_ @ plain.components_.T).max() < 0.9999


def test_t2_and_q_are_their_definitions():
    pca = PCA(3).fit(X)
    scores = pca.transform(X)
    close(pca.t2(X), (scores**2 / pca.explained_variance_).sum(axis=1))
    close(pca.q(X), ((X - pca.inverse_transform(scores)) ** 2).sum(axis=1))


@pytest.mark.parametrize("rows", [slice(0, 1500), slice(1500, 3000)], ids=["fitted", "others"])
def test_the_limits_flag_their_share_of_heavy_tailed_rows(rows):
    x = table(13_000) * np.random.default_rng(1).standard_t(4, size=(13_000, 1))
    pca = PCA(3).fit(x[:1500])
    with pytest.raises(ValueError, match=r"call calibrate\(X\) first"):
        pca.limits()
    limits, new = pca.calibrate(x[rows]).limits(0.95), x[3000:]
    assert 0.035 < (pca.t2(new) > limits.t2).mean() < 0.065
    assert 0.035 < (pca.q(new) > limits.q).mean() < 0.065
    verdicts = pca.monitor(new[:200], 0.95)
    close(verdicts["q"], pca.q(new[:200]))
    assert verdicts["alarm"].equals((verdicts["t2"] > limits.t2) | (verdicts["q"] > limits.q))


@pytest.mark.parametrize("kind", [ProbabilisticPCA, RobustPCA])
def test_gaps_are_estimated_in_the_fit_and_in_new_rows(kind):
    random = np.random.default_rng(0)
    whole = random.normal(size=(60, 2)) @ random.normal(size=(2, 30))
    gappy = np.where(random.random(whole.shape) < 0.05, np.nan, whole)
    model = kind(2).fit(gappy[:50])
    close(model.inverse_transform(model.transform(gappy[50:])), whole[50:], 0, 1e-3)


def test_sparse_components_have_so_many_features():
    assert np.count_nonzero(SparsePCA(nonzeros=[2, 3]).fit(X).components_, axis=1).tolist() == [
        2,
        3,
    ]


def test_a_linear_autoencoder_keeps_the_variance_of_pca():
    close(Autoencoder(3).fit(X).explained_variance_.sum(), variances(X)[:3].sum(), 1e-5)


def symmetric(order):
    a = np.random.default_rng(0).normal(size=(order, order))
    return a + a.T


def test_eigh_is_numpy_s():
    a = symmetric(40)
    values, vectors = eigh(a)
    close(values, np.linalg.eigvalsh(a))
    close(a @ vectors, vectors * values)
    close(eigh([a, -a]).eigenvalues, np.linalg.eigvalsh([a, -a]))
    close(eigh(np.triu(a), "U").eigenvalues, values)
    with pytest.raises(ValueError, match="not symmetric"):
        eigh(np.triu(a))


@pytest.mark.parametrize("which", ["LM", "LA", "SA"])
@pytest.mark.parametrize(
    "form", [np.array, scipy.sparse.csr_array, scipy.sparse.linalg.aslinearoperator]
)
def test_eigsh_is_scipy_s(form, which):
    a = symmetric(400)
    values, vectors = eigsh(form(a), 5, which=which)
    close(values, np.sort(scipy.sparse.linalg.eigsh(a, 5, which=which)[0]))
    close(a @ vectors, vectors * values, 0, 1e-6)


def test_an_operator_s_own_exception_reaches_the_caller():
    operator = scipy.sparse.linalg.LinearOperator((9, 9), lambda _: 1 / 0, dtype=float)
    with pytest.raises(ZeroDivisionError):
        eigsh(operator, 2)
