"""The classes against scikit-learn's own tests, and against its answers."""

import pickle
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse
from sklearn import decomposition as theirs
from sklearn.base import clone
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import hotelling_pca as ours
from support import WEATHER, close, python, table, variances

SHARED = ["PCA", "IncrementalPCA", "TruncatedSVD", "KernelPCA", "FactorAnalysis"]
ALL = [*SHARED, "ProbabilisticPCA", "SparsePCA", "RobustPCA", "Autoencoder"]
X, NEW = table()[:150], table()[150:]
unidentified = pytest.mark.filterwarnings("ignore:.*columns identify at most")


def test_its_own_tests_of_pca_pass(tmp_path):
    # These concern its array API, a private attribute, or refusals that our solvers do not need.
    others = "array_api or svd_solver_auto or solver_error or mle_error or test_pca_validation"
    chosen = f"not ({others} or (n_components_none and arpack))"
    suite = Path(theirs.__file__).parent / "tests/test_pca.py"
    words = ["-q", "-p", "no:cacheprovider", "-p", "sklearn.conftest", "--noconftest", "-k", chosen]
    code = f"""
import sys, hotelling_pca, pytest, sklearn.decomposition
sklearn.decomposition.PCA = hotelling_pca.PCA
sys.exit(pytest.main({[*words, str(suite)]!r}))"""
    assert int(python(code, cwd=tmp_path).split(" passed")[0].split()[-1]) > 350


@unidentified
@pytest.mark.filterwarnings("ignore:X does not have valid|X has feature names")
@pytest.mark.parametrize("name", ALL)
def test_an_estimator_keeps_its_conventions(name):
    estimator = getattr(ours, name)()
    estimator_checks.check_estimator(estimator, on_skip=None)
    for check in [
        estimator_checks.check_dataframe_column_names_consistency,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
        estimator_checks.check_get_feature_names_out_error,
        estimator_checks.check_set_output_transform_pandas,
        estimator_checks.check_set_output_transform_polars,
    ]:
        check(name, estimator)
    assert not any("decomposition" in base.__module__ for base in type(estimator).__mro__)


@pytest.mark.parametrize("name", SHARED)
def test_every_parameter_has_the_same_default(name):
    assert (
        getattr(theirs, name)().get_params().items() <= getattr(ours, name)().get_params().items()
    )


def test_a_search_in_two_processes_pickles():
    pipeline = make_pipeline(ours.PCA(), Ridge())
    search = GridSearchCV(pipeline, {"pca__n_components": [1, 3]}, cv=3, n_jobs=2).fit(X, X[:, 0])
    assert search.best_params_ == {"pca__n_components": 3}
    assert (pickle.loads(pickle.dumps(search)).predict(NEW) == search.predict(NEW)).all()


@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize("k", [0, 3, 8, 0.9, "mle"])
def test_pca_has_its_attributes_and_likelihoods(k, whiten):
    mine, peer = (it.PCA(k, whiten=whiten, svd_solver="full").fit(X) for it in (ours, theirs))
    for name in ["components", "singular_values", "explained_variance_ratio", "noise_variance"]:
        close(getattr(mine, f"{name}_"), getattr(peer, f"{name}_"))
    close(mine.transform(NEW), peer.transform(NEW))
    close(mine.get_covariance(), peer.get_covariance())
    close(mine.score_samples(NEW), peer.score_samples(NEW))
    if k:
        close(*(it.inverse_transform(it.transform(NEW)) for it in (mine, peer)))


def test_a_wide_table_has_a_last_component_without_variance():
    wide = table(6, 20)
    pca = ours.PCA(whiten=True).fit(wide)
    close(pca.components_ @ pca.components_.T, np.eye(6))
    close(pca.explained_variance_, variances(wide))
    close(pca.transform(wide).std(axis=0, ddof=1), [1, 1, 1, 1, 1, 0])
    close(pickle.loads(pickle.dumps(pca)).transform(wide), pca.transform(wide), 0, 0)
    with pytest.raises(ValueError, match="n_components can be at most 6"):
        ours.PCA(7).fit(wide)


@pytest.mark.parametrize("form", [np.array, scipy.sparse.csr_array, ours.Moments])
def test_truncated_svd_has_its_attributes(form):
    mine, peer = (
        ours.TruncatedSVD(4).fit(form(X)),
        theirs.TruncatedSVD(4, algorithm="arpack").fit(X),
    )
    for name in ["components", "singular_values", "explained_variance", "explained_variance_ratio"]:
        close(getattr(mine, f"{name}_"), getattr(peer, f"{name}_"))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"kernel": "rbf", "gamma": 0.05},
        {"kernel": "poly", "degree": 2},
        {"kernel": "poly", "degree": 5, "coef0": 0.3, "gamma": 0.01},
        {"kernel": "poly", "coef0": 0, "gamma": 0.01},
        {"kernel": "sigmoid", "gamma": 0.002, "coef0": 0.1},
        {"kernel": "cosine"},
    ],
)
def test_kernel_pca_has_its_scores_and_its_inverse(options):
    options |= {"fit_inverse_transform": True, "alpha": 2.0}
    mine, peer = (it.KernelPCA(3, **options).fit(X) for it in (ours, theirs))
    for name in ["eigenvalues_", "eigenvectors_", "X_transformed_fit_", "X_fit_", "gamma_"]:
        close(getattr(mine, name), getattr(peer, name), 1e-6, 1e-7)
    mine = pickle.loads(pickle.dumps(mine))
    close(mine.transform(NEW), scores := peer.transform(NEW), 1e-6, 1e-7)
    close(mine.inverse_transform(scores), peer.inverse_transform(scores), 1e-4, 1e-4)


def test_a_kernel_can_be_a_matrix_or_a_function():
    expected = theirs.KernelPCA(3).fit(X[:40]).transform(NEW)
    close(ours.KernelPCA(3, kernel=np.dot).fit(X[:40]).transform(NEW), expected, 1e-7)
    given = ours.KernelPCA(3, kernel="precomputed").fit(X[:40] @ X[:40].T)
    close(given.transform(NEW @ X[:40].T), expected, 1e-7)


def test_kernel_pca_pads_or_removes_scores_without_variance():
    assert ours.KernelPCA().fit_transform(X).shape == (150, 8)
    assert ours.KernelPCA(10, remove_zero_eig=True).fit_transform(X).shape == (150, 8)
    assert ours.KernelPCA(10).fit(X).transform(NEW).any(axis=0).tolist() == [True] * 8 + [False] * 2


@unidentified
@pytest.mark.parametrize("k", [1, 3, 6, None])
def test_factor_analysis_is_at_least_as_likely(k):
    mine, peer = ours.FactorAnalysis(k).fit(X), theirs.FactorAnalysis(k, svd_method="lapack").fit(X)
    assert mine.components_.shape == peer.components_.shape
    assert mine.score(X) >= peer.score(X) - 1e-9
    close(mine.loglike_[-1], mine.score(X) * len(X))
    # Its formulas, with our parameters.
    peer.components_, peer.noise_variance_ = mine.components_, mine.noise_variance_
    close(mine.get_covariance(), peer.get_covariance())
    close(mine.get_precision(), np.linalg.inv(peer.get_covariance()), 1e-7)
    close(mine.transform(NEW), peer.transform(NEW), 1e-6, 1e-8)
    close(mine.score_samples(NEW), peer.score_samples(NEW), 1e-6)


def test_too_many_factors_give_a_warning():
    with pytest.warns(UserWarning, match="8 columns identify at most 4 factor"):
        ours.FactorAnalysis(5).fit(X)


@pytest.mark.parametrize("shape", [(200, 8), (30, 50), (90, 50)])
def test_batches_of_any_size_give_the_whole_table_s_answer(shape):
    x, model = table(*shape) + 1e7, ours.IncrementalPCA(4)
    for batch in np.split(x, [1, 2, 9, 25]):
        model = pickle.loads(pickle.dumps(model.partial_fit(batch)))
    continued = clone(model).fit(x[:20]).partial_fit(x[20:])
    for it in (model, continued):
        close(it.explained_variance_, variances(x)[:4], 1e-8)
        close(it.var_, x.var(axis=0), 1e-8)
        assert it.n_samples_seen_ == len(x)


@pytest.mark.parametrize("rows", [3, 30])
def test_a_bad_batch_leaves_the_model_as_it_was(rows):
    model, bad = ours.IncrementalPCA(1).partial_fit(WEATHER[:rows]), WEATHER[40:42].copy()
    bad.loc[41, "wind"] = np.nan
    with pytest.raises(ValueError, match='row 1, column "wind"'):
        model.partial_fit(bad)
    close(model.explained_variance_, variances(WEATHER[:rows].to_numpy())[:1])
