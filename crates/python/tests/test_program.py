"""The installed program, and the files that pass between it and Python."""

import json
import subprocess

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import hotelling_pca as ours
from support import PROGRAM, ROOT, WEATHER, WEATHER_FILE, close, program, python

MODELS = {
    "pca -k 3 --whiten --prepare snv": ours.PCA(3, whiten=True, prepare="snv"),
    "pca -k 3 --top 5 --rotate promax": ours.PCA(3, top=5, rotation="promax"),
    "ppca -k 2": ours.ProbabilisticPCA(2),
    "sparse -k 2 --nonzeros 3": ours.SparsePCA(2, nonzeros=3),
    "robust -k 2": ours.RobustPCA(2),
    "autoencoder -k 2": ours.Autoencoder(2),
    "factor -k 2 --rotate varimax": ours.FactorAnalysis(2, rotation="varimax"),
    "kernel -k 2 --save-rows": ours.KernelPCA(2, kernel="rbf"),
}


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", MODELS)
def test_a_model_s_file_passes_both_ways(command):
    (kind, *flags), model = command.split(), MODELS[command].set_params(scale=True)
    program(kind, WEATHER_FILE, "--scale", *flags, "--model", "a.json", "--scores", "a.npy")
    loaded = ours.load("a.json")
    assert type(loaded) is type(model)
    close(loaded.transform(WEATHER), np.load("a.npy"))

    model.fit(WEATHER).save("b.json", save_rows=True)
    program("transform", "b.json", WEATHER_FILE, "-o", "b.npy")
    close(np.load("b.npy"), model.transform(WEATHER))
    close(np.load("b.npy"), np.load("a.npy"), 1e-4, 1e-4)
    assert "<svg" in loaded.report(WEATHER).html


@pytest.mark.parametrize(
    "file",
    [it for it in ROOT.glob("crates/hotelling/tests/files/v*/*.json") if it.stem != "expected"],
)
def test_a_released_file_opens(file):
    loaded, features = ours.load(file), json.loads(file.read_text())["features"]
    model = ours.PCA(1).fit(loaded) if file.stem == "moments" else loaded
    assert set(features) <= set(model.feature_names_in_)
    rows = pd.DataFrame(np.ones((2, model.n_features_in_)), columns=model.feature_names_in_)
    assert model.transform(rows + np.arange(rows.shape[1])).shape == (2, model.n_components_)


def test_moments_pass_both_ways():
    WEATHER[:100].to_csv("first.csv", index=False)
    program("moments", "first.csv", "-o", "first.json")
    (ours.load("first.json") + ours.Moments(WEATHER[100:])).save("all.json")
    found = json.loads(program("pca", "all.json", "--json"))["explained_variance"]
    close(found, np.linalg.eigvalsh(WEATHER.cov())[::-1])


def test_the_limits_are_the_program_s():
    file = ROOT / "docs/data/simulated/plant/normal.csv"
    program("pca", file, "--scale", "-k", 2, "--model", "a.json")
    normal = pd.read_csv(file).select_dtypes("number")
    model = ours.PCA(2, scale=True).fit(normal).calibrate(normal)
    close(model.limits(), ours.load("a.json").limits())


@pytest.mark.parametrize(("flags", "options"), [([], {}), (["-k", 3], {"n_components": 3})])
def test_the_report_has_the_program_s_pictures(flags, options):
    WEATHER.to_csv("table.csv", index=False)
    program("pca", "table.csv", "--scale", *flags, "--report", "a.html")
    page = ours.PCA(scale=True, **options).fit(WEATHER).report(WEATHER).html
    with open("a.html", encoding="utf-8") as file:
        expected = file.read()
    assert page.count("<svg") == expected.count("<svg") > 3
    # The later ones name rows, by their lines in a file and by their numbers here.
    assert page.split("<svg")[1].split("</svg>")[0] == expected.split("<svg")[1].split("</svg>")[0]


def test_a_report_shows_names_and_groups_as_text():
    frame = WEATHER.rename(columns={"wind": "<b>wind"}, index=lambda i: f"<i>day {i}")
    report = ours.PCA(2, scale=True).fit(frame).report(frame, group=["a,<u>", "b"] * 182 + ["b"])
    for text in ["&lt;b&gt;wind", "&lt;i&gt;day", "a,&lt;u&gt;"]:
        assert text in report.html
    assert "<svg" not in report._repr_html_()


def test_a_report_of_other_rows_says_so():
    x = scipy.sparse.csr_array(WEATHER.to_numpy())
    assert "The fit had 365 rows, and the pictures show 50." in str(
        ours.PCA(2).fit(x).report(x[:50])
    )


def test_a_kernel_model_s_rows_are_not_saved_unasked(tmp_path):
    with pytest.raises(ValueError, match="save_rows=True"):
        ours.KernelPCA(2).fit(WEATHER).save("a.json")
    assert not list(tmp_path.iterdir())


def test_a_file_that_is_no_model_is_named():
    with pytest.raises(ValueError, match=r"weather-greensboro\.csv"):
        ours.load(WEATHER_FILE)
    with pytest.raises(FileNotFoundError, match=r"nowhere/a\.json"):
        ours.PCA().fit(WEATHER).save("nowhere/a.json")


def test_the_program_gives_its_status_and_imports_little():
    done = subprocess.run([PROGRAM, "pca", "none.csv"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr[:16]) == (1, "error: none.csv:")
    assert python("import sys, _hotelling_pca; print('numpy' in sys.modules)").strip() == "False"
