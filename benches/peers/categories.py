"""Multiple correspondence analysis from a file."""

from support import Entry, on_blas


def mca_of_csv(path: str, k: int) -> Entry:
    from pandas import read_csv
    from prince import MCA

    def fit() -> MCA:
        return MCA(n_components=k, random_state=0).fit(read_csv(path, dtype="category"))

    return on_blas("prince"), fit, lambda model: model.percentage_of_variance_ / 100
