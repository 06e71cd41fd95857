"""Threads, signals, forks and progress."""

import os
import sys
import threading
import time

import numpy as np
import pytest
from sklearn.exceptions import ConvergenceWarning

from hotelling_pca import PCA, Autoencoder, FactorAnalysis, KernelPCA, RobustPCA, _calls
from support import python, table

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it forks, or reads /proc")


def test_the_number_of_threads_changes_no_bit():
    x = table(5000, 100)
    first, *others = (PCA(5, n_jobs=n).fit_transform(x) for n in (1, 2, 3))
    assert all((first == other).all() for other in others)


@on_linux
@pytest.mark.parametrize(("variable", "n_jobs", "threads"), [("3", None, 3), ("3,2", 5, 5)])
def test_a_fit_starts_the_threads_that_were_asked_for(variable, n_jobs, threads):
    code = f"""
import os, numpy as np, hotelling_pca
x = np.random.default_rng(0).normal(size=(2000, 100))
hotelling_pca.PCA().fit(x[:5, :2])
before = len(os.listdir("/proc/self/task"))
hotelling_pca.PCA(2, n_jobs={n_jobs}).fit(x)
print(len(os.listdir("/proc/self/task")) - before)"""
    others = {name: value for name, value in os.environ.items() if name not in _calls.VARIABLES}
    assert int(python(code, env=others | {"OMP_NUM_THREADS": variable})) == threads


def test_other_threads_run_during_a_fit():
    model = Autoencoder(hidden=[8], max_iter=300, tol=0)
    ticks = 0
    with pytest.warns(ConvergenceWarning):
        worker = threading.Thread(target=model.fit, args=(table(),))
        worker.start()
        while worker.is_alive():
            ticks += 1
            time.sleep(0)
    assert ticks > 100


@on_linux
def test_ctrl_c_ends_an_endless_fit_and_its_threads():
    code = """
import os, signal, threading, time, numpy as np, hotelling_pca
signal.signal(signal.SIGINT, signal.default_int_handler)
x = np.random.default_rng(0).normal(size=(200, 8))
model = hotelling_pca.Autoencoder(hidden=[8], max_iter=10**9, tol=0, n_jobs=1)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    model.fit(x)
except KeyboardInterrupt:
    while any(thread.name == "hotelling" for thread in threading.enumerate()):
        time.sleep(0.01)
    print(hasattr(model, "mean_"), hotelling_pca.PCA(2, n_jobs=1).fit(x).n_components_)"""
    assert python(code).split() == ["False", "2"]


@on_linux
def test_a_forked_child_can_fit():
    code = """
import multiprocessing, numpy as np, hotelling_pca
x = np.random.default_rng(0).normal(size=(5000, 100))
def first(_): return hotelling_pca.PCA(2, n_jobs=2).fit(x).explained_variance_[0]
here = first(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(first, range(2)) == [here] * 2)"""
    assert python(code).strip() == "True"


def test_a_progress_bar_shows_the_steps(capsys):
    model = RobustPCA(verbose=True).fit(table(40))
    shown = capsys.readouterr().err
    assert "RobustPCA" in shown
    assert f"step {model.n_iter_}, residual" in shown


@pytest.mark.parametrize(
    "model",
    [RobustPCA(max_iter=5), FactorAnalysis(2, max_iter=1), KernelPCA(3, kernel="rbf", max_iter=1)],
)
def test_the_user_s_cap_gives_a_warning_and_a_model(model):
    with pytest.warns(ConvergenceWarning, match="not converged after"):
        assert np.isfinite(model.fit_transform(table(600))).all()


def test_the_default_cap_raises():
    with pytest.raises(ValueError, match=r"not converged after .* max_iter"):
        Autoencoder(1, tol=0, optimizer="descent", step_size=1e-9).fit(table(6, 3))
