"""The bootstrap, pairwise correlations and the test of a factor model."""

import json

import numpy as np
import pandas as pd
import pytest

from hotelling_pca import PCA, FactorAnalysis, Moments, load
from support import ROOT, close, program, table

FILE = ROOT / "docs/data/simulated/survey.csv"
SURVEY = pd.read_csv(FILE, na_values=[-9]).drop(columns="age")


def test_pairwise_correlations_are_those_of_pandas():
    pca = PCA(3, scale=True, missing="pairwise").fit(SURVEY)
    close(pca.explained_variance_, np.linalg.eigvalsh(SURVEY.corr())[:-4:-1])
    close(pca.mean_, SURVEY.mean())
    assert np.isfinite(pca.transform(SURVEY)).all()
    with pytest.raises(ValueError, match="scale=True"):
        PCA(missing="pairwise").fit(SURVEY)


def test_a_published_factor_analysis_is_the_program_s_and_is_saved(tmp_path):
    flags = "--na -9 --ignore age --missing pairwise --choose parallel --rotate oblimin"
    answer = json.loads(program("factor", FILE, *flags.split(), "--bootstrap", 40, "--json"))
    model = FactorAnalysis("parallel", rotation="oblimin", missing="pairwise", bootstrap=40)
    model.fit(SURVEY).save(tmp_path / "model.json")
    close(model.kmo_, answer["feature_kmo"])
    for it in (model, load(tmp_path / "model.json")):
        assert it.n_components_ == 3
        assert it.goodness_ == pytest.approx(answer["fit"])
        close(it.intervals_["loadings"].low.T, answer["intervals"]["loadings"]["low"], 1e-6)
        assert "RMSEA" in it.report(SURVEY).html


def test_each_interval_holds_its_estimate_and_a_tie_gives_a_warning():
    x = np.random.default_rng(0).normal(size=(300, 4)) * [5, 2, 2, 1]
    with pytest.warns(UserWarning, match="components 1 and 2 are too close"):
        pca = PCA(3, bootstrap=100).fit(x)
    for name, (low, high) in pca.intervals_.items():
        estimate = np.asarray(getattr(pca, f"{name}_"))
        assert ((low <= estimate) & (estimate <= high) & (low < high)).all()


def test_a_bootstrap_needs_the_rows():
    with pytest.raises(ValueError, match="a dense table in memory"):
        PCA(bootstrap=100).fit(Moments(table()))
