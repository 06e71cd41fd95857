"""PCA from a file."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from support import on_blas


def shares_of_variance(model):
    return model.explained_variance_ratio_


def pca_of_npy(path, k):
    return on_blas("scikit-learn"), lambda: PCA(k).fit(np.load(path)), shares_of_variance


def pca_of_csv(path, k):
    from pandas import read_csv

    return (
        on_blas("scikit-learn"),
        lambda: PCA(k).fit(StandardScaler().fit_transform(read_csv(path).to_numpy())),
        shares_of_variance,
    )


def write_parquet(path, group, count):
    """No peer: it writes `count` equal row groups, with pyarrow's defaults."""
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    def write():
        starts = np.arange(0, group.size + 1, group.shape[1], dtype=np.int32)
        table = pa.table({"embedding": pa.ListArray.from_arrays(starts, group.ravel())})
        with ParquetWriter(path, table.schema) as writer:
            for _ in range(count):
                writer.write_table(table)

    return "pyarrow", write, lambda _: []


def pca_of_parquet(path, k):
    from pyarrow.parquet import read_table

    def fit():
        lists = read_table(path)["embedding"]
        cells = np.concatenate([chunk.flatten().to_numpy() for chunk in lists.chunks])
        return PCA(k).fit(cells.reshape(len(lists), -1))

    return on_blas("scikit-learn"), fit, shares_of_variance
