"""Moments, and the tables of Dask and of Spark."""

import os
import pickle
import sys

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pytest
import scipy.sparse
from distributed import Client

from hotelling_pca import PCA, IncrementalPCA, Moments, TruncatedSVD
from support import ROOT, WEATHER, close, table, variances

X = table(400) + 1e6


def test_moments_pickle_and_add_up():
    parts = [pickle.loads(pickle.dumps(Moments(part))) for part in np.split(X, [0, 1, 150])]
    total = sum(parts)
    close(total.mean, X.mean(axis=0))
    close(total.covariance(), np.cov(X.T))
    close(PCA(3).fit(total).explained_variance_, variances(X)[:3])


def test_moments_of_other_columns_do_not_add_up():
    with pytest.raises(ValueError, match="the same columns in the same order"):
        Moments(WEATHER) + Moments(WEATHER.iloc[:, ::-1])


def test_a_variance_that_one_pass_loses_gives_a_warning():
    x = np.array([[1, 1], [-1, -1], [1e-10, -1e-10], [-1e-10, 1e-10]])
    with pytest.warns(RuntimeWarning, match="lost some of their digits"):
        PCA().fit(Moments(x))
    close(IncrementalPCA().fit(x).explained_variance_[1], 4e-20 / 3, 1e-5, 0)


@pytest.fixture(scope="module")
def cluster():
    local = {"host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=2, threads_per_worker=1, processes=True, **local) as client:
        assert len({os.getpid(), *client.run(os.getpid).values()}) == 3
        yield client


@pytest.mark.usefixtures("cluster")
class TestDask:
    @pytest.mark.parametrize("chunks", [(20, 8), (150, 3), ((0, 1, 399), 8)])
    def test_an_array_is_fitted_exactly_and_scored_lazily(self, chunks):
        x = da.from_array(X, chunks=chunks)
        scores = PCA(3, scale=True).fit_transform(x)
        assert isinstance(scores, da.Array)
        close(scores.compute(), PCA(3, scale=True).fit_transform(X), 1e-7, 1e-7)

    def test_each_block_is_read_once(self, tmp_path):
        def noted(block, block_id=None):
            (tmp_path / str(block_id)).touch(exist_ok=False)
            return block

        x = da.from_array(X, chunks=(100, 8)).map_blocks(noted, meta=X[:0])
        close(TruncatedSVD(1).fit(x).singular_values_, np.linalg.svd(X, compute_uv=False)[:1])
        assert len(list(tmp_path.iterdir())) == 4

    def test_sparse_blocks_are_prepared(self):
        counts = np.random.default_rng(0).poisson(0.5, size=(300, 10)).astype(np.float32)
        x = da.from_array(counts, chunks=(70, 10)).map_blocks(scipy.sparse.csr_matrix)
        pca = PCA(2, prepare="log1p").fit(x)
        assert pca.components_.dtype == pca.transform(x).dtype == np.float32
        close(pca.transform(x).compute(), PCA(2).fit_transform(np.log1p(counts)), 0, 1e-4)

    def test_a_frame_keeps_its_names(self):
        frame = dd.from_pandas(WEATHER, npartitions=3)
        pca = PCA(2).fit(frame)
        assert list(pca.feature_names_in_) == list(WEATHER)
        close(pca.transform(frame).compute(), PCA(2).fit_transform(WEATHER))

    def test_a_weight_repeats_its_row(self):
        weights = np.arange(len(X)) // 100
        pca = PCA(3).fit(da.from_array(X, chunks=(100, 8)), sample_weight=weights)
        close(pca.explained_variance_, variances(X.repeat(weights, 0))[:3])

    def test_a_gap_is_named_by_its_row_in_the_whole(self):
        x = X.copy()
        x[250, 3] = np.nan
        with pytest.raises(ValueError, match="row 250, column 3"):
            PCA().fit(da.from_array(x, chunks=(100, 8)))


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    builder = pytest.importorskip("pyspark.sql").SparkSession.builder.master("local[2]")
    # Java stays in the folder where it starts, and the manual's example reads a file from there.
    folder = tmp_path_factory.mktemp("spark")
    (folder / "docs").symlink_to(ROOT / "docs")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return builder.config("spark.ui.enabled", "false").getOrCreate()


@pytest.mark.spark
class TestSpark:
    def test_columns_are_fitted_exactly_and_the_others_are_carried(self, spark):
        local = WEATHER.rename(columns={"wind": "wind.`speed`"})
        frame = spark.createDataFrame(local.assign(**{"day.1": range(365)})).repartition(20)
        pca = PCA(2, scale=True).fit(frame.drop("day.1"))
        scores = pca.transform(frame).toPandas().sort_values("day.1")
        close(scores[["pca0", "pca1"]], PCA(2, scale=True).fit_transform(local))

    def test_a_column_of_arrays_is_fitted_with_weights(self, spark):
        rows = [(row, i % 3) for i, row in enumerate(X[:30].tolist())]
        frame = spark.createDataFrame(rows, "vector array<double>, weight int")
        pca = PCA(2).fit(frame, sample_weight="weight")
        close(pca.explained_variance_, variances(X[:30].repeat(np.arange(30) % 3, 0))[:2])
        close(pca.transform(frame).toPandas()[["pca0", "pca1"]], pca.transform(X[:30]))

    def test_faults_are_value_errors(self, spark):
        frame = spark.createDataFrame(
            [("a", 1, 2.0), ("b", 3, None)], "name string, x int, y float"
        )
        with pytest.raises(ValueError, match="drop or encode 'name'"):
            PCA().fit(frame)
        with pytest.raises(ValueError, match=r'partition \d+, row \d, column "y"'):
            PCA().fit(frame.drop("name"))
