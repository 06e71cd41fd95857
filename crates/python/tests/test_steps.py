"""Steps for each row, the ranking of genes, and supplementary columns."""

import pickle

import dask.array
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from scipy.signal import savgol_filter

from hotelling_pca import PCA, IncrementalPCA, load
from support import close

RANDOM = np.random.default_rng(0)
SPECTRA = np.sin(np.arange(30) / 4) * RANDOM.uniform(1, 2, (50, 1)) + RANDOM.normal(
    3, 0.1, (50, 30)
)
RATES = np.exp(RANDOM.normal(-1, 1.5, 300)) * RANDOM.gamma(2, 0.5, (80, 300))
COUNTS = RANDOM.poisson(RATES).astype(float)


def test_scatter_correction_after_a_filter_is_weighted_and_saved(tmp_path):
    weights, smooth = RANDOM.integers(1, 4, 50), savgol_filter(SPECTRA, 7, 2)
    gain, offset = np.polyfit(np.average(smooth, axis=0, weights=weights), smooth.T, 1)
    corrected = (smooth - offset[:, None]) / gain[:, None]
    expected = PCA(3).fit_transform(corrected, sample_weight=weights)
    pca = PCA(3, prepare="savgol=7:2:0,msc").fit(SPECTRA, sample_weight=weights)
    pca.save(tmp_path / "m.json")
    for model in (pca, load(tmp_path / "m.json"), pickle.loads(pickle.dumps(pca))):
        close(model.transform(3 * SPECTRA + 2), expected, 0, 1e-10)
    close(pca.transform(dask.array.from_array(SPECTRA, 20)).compute(), expected, 0, 1e-10)


def test_scatter_correction_is_not_fitted_to_parts():
    with pytest.raises(ValueError, match="mean of all the rows"):
        PCA(2, prepare="MSC").fit(dask.array.from_array(SPECTRA, 20))
    with pytest.raises(ValueError, match="mean of all the rows"):
        IncrementalPCA(2, prepare="msc").partial_fit(SPECTRA[:5])


def test_log_ratios_come_back_as_shares():
    pca = PCA(prepare="clr").fit(SPECTRA)
    close(pca.inverse_transform(pca.transform(SPECTRA)), SPECTRA / SPECTRA.sum(1, keepdims=True))


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.csr_array])
def test_dispersion_chooses_the_genes_that_scanpy_does(form, tmp_path):
    sc = pytest.importorskip("scanpy")
    cells = sc.AnnData(np.log1p(1e4 * COUNTS / COUNTS.sum(axis=1, keepdims=True)))
    sc.pp.highly_variable_genes(cells, n_top_genes=20)
    pca = PCA(2, prepare="total=10000,log1p", top=20, top_by="dispersion").fit(form(COUNTS))
    assert list(pca.loadings_.index) == [f"x{j}" for j in np.flatnonzero(cells.var.highly_variable)]
    pca.save(tmp_path / "m.json")
    assert load(tmp_path / "m.json").top_by == "dispersion"


def test_a_second_batch_may_lack_the_genes_that_were_not_kept():
    genes = pd.DataFrame(COUNTS).add_prefix("gene")
    pca = PCA(2, prepare="total=10000,log1p", top=20).fit(genes)
    absent = genes.columns.difference(pca.loadings_.index)[:50]
    scores = pca.without_columns(absent).transform(genes.drop(columns=absent))
    close(scores, pca.transform(genes.assign(**dict.fromkeys(absent, 0.0))))
    with pytest.raises(ValueError, match="that the model keeps"):
        pca.without_columns(pca.loadings_.index[:1])


def test_a_report_draws_supplementary_columns():
    more = pd.DataFrame({"gain, raw": SPECTRA[:, 6], "kind": ["ant", "bee"] * 25})
    more.loc[3] = np.nan
    page = PCA(2).fit(SPECTRA).report(SPECTRA, group=more["kind"], supplementary=more).html
    assert ">gain, raw</text>" in page and ">kind: bee<" in page and "kind: nan" not in page
