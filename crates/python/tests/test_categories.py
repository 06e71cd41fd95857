"""FAMD, MCA and CA, on frames and against the program."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.utils import estimator_checks

from hotelling_pca import CA, FAMD, MCA, load
from support import ROOT, close, program

FILE = ROOT / "docs/data/penguins.csv"
GAPPY = pd.read_csv(FILE).drop(columns="year")
PENGUINS = GAPPY.dropna()
ANSWERS = PENGUINS[["species", "island", "sex"]]
COUNTS = pd.crosstab(PENGUINS["bill_length_mm"] // 5, PENGUINS["species"])


def test_famd_has_factominer_s_answers_for_every_kind_of_table():
    in_polars = pl.read_csv(FILE, null_values="NA").drop("year").drop_nulls()
    tables = [
        PENGUINS,
        PENGUINS.astype({"species": "category", "island": object}),
        PENGUINS.assign(sex=PENGUINS["sex"] == "male"),
        PENGUINS.to_numpy(),
        in_polars,
        in_polars.with_columns(pl.col("species").cast(pl.Categorical)),
    ]
    for table in tables:
        famd = FAMD(2).fit(table)
        close(famd.explained_variance_, [4.201003284, 1.997789702])
        close(abs(famd.transform(table)[0]), [2.259892291, 1.080453882])
    assert isinstance(famd.coordinates_, pl.DataFrame)
    coded = PENGUINS.assign(island=PENGUINS["island"].factorize()[0])
    close(FAMD(2, categories=["island"]).fit(coded).explained_variance_, famd.explained_variance_)


@pytest.mark.parametrize("rule", ["mean", "zero"])
def test_gaps_and_model_files_are_the_program_s(rule, tmp_path):
    flags = ["--missing", rule, "--ignore", "year"]
    program("famd", FILE, *flags, "--model", tmp_path / "m.json", "--scores", tmp_path / "z.npy")
    famd, scores = FAMD(missing=rule), np.load(tmp_path / "z.npy")
    close(famd.fit_transform(GAPPY), scores)
    close(load(tmp_path / "m.json").set_params(missing=rule).transform(GAPPY), scores)
    pickle.loads(pickle.dumps(famd)).save(tmp_path / "m.json")
    program("transform", tmp_path / "m.json", FILE, *flags, "-o", tmp_path / "again.npy")
    close(np.load(tmp_path / "again.npy"), scores)
    assert "Map of the rows" in famd.report(GAPPY, group=GAPPY["sex"]).html


def test_weights_count_as_repeated_rows_and_untidy_spellings_are_merged():
    mca, listed = MCA(3).fit(ANSWERS), ANSWERS.value_counts().reset_index()
    listed.loc[listed.index[listed["sex"] == "male"][-1], "sex"] = "Male "
    weighted = MCA(3).fit(listed.drop(columns="count"), sample_weight=listed["count"])
    close(weighted.contributions_, mca.contributions_)
    assert weighted.categories_[2] == ["female", "male"]


def test_a_supplementary_copy_lies_where_its_original_does():
    mca, ca = MCA(2).fit(ANSWERS), CA().fit(COUNTS)
    places = mca.supplementary_coordinates(ANSWERS, ANSWERS[["island"]].add_prefix("home "))
    close(places.loc["home island=Dream"], mca.coordinates_.loc["island=Dream"])
    places = ca.supplementary_coordinates(COUNTS, COUNTS[["Gentoo"]].add_prefix("more "))
    close(places.loc["more Gentoo"], ca.coordinates_.loc["Gentoo"])


def test_what_cannot_be_analysed_is_named():
    margins = pd.crosstab(ANSWERS["island"], ANSWERS["species"], margins=True)
    for job, words in [
        (lambda: MCA().fit(ANSWERS).transform(ANSWERS.replace("Dream", "Wake")), "island.*'Wake'"),
        (lambda: FAMD().fit(GAPPY), 'row 3, column "bill_length_mm": the value is missing'),
        (lambda: MCA().fit(ANSWERS.assign(tag=range(333))), '"tag" has 333 categories'),
        (lambda: MCA().fit([["Aa"], ["aa"]]), "ignore_case=True"),
        (lambda: CA().fit(COUNTS - 1), "row 0, .*negative"),
        (lambda: CA().fit(COUNTS.assign(Emperor=0)), '"Emperor" is 0'),
        (lambda: CA().fit(margins), "holds the sums"),
    ]:
        with pytest.raises(ValueError, match=words):
            job()


@pytest.mark.filterwarnings("ignore:X does not have valid|X has feature names")
@pytest.mark.parametrize(
    ("estimator", "refused"),
    [
        (FAMD(), []),
        # These checks pass measurements, each of which is a category of its own.
        (MCA(), ["sample_weight_equivalence_on_dense_data", "estimators_nan_inf"]),
        # These pass a row without counts, or expect other words for a negative one.
        (
            CA(),
            [
                "estimators_dtypes",
                "fit2d_1feature",
                "sample_weights_pandas_series",
                "sample_weights_not_an_array",
                "positive_only_tag_during_fit",
            ],
        ),
    ],
)
def test_an_estimator_keeps_scikit_learn_s_conventions(estimator, refused):
    expected = {f"check_{name}": "the table is refused" for name in refused}
    estimator_checks.check_estimator(estimator, expected_failed_checks=expected, on_skip=None)
