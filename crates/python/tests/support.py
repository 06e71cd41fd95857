"""Tables, answers from NumPy, and the installed program."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pandas as pd

ROOT = Path(__file__).parents[3]
WEATHER_FILE = ROOT / "docs/data/weather-greensboro.csv"
WEATHER = pd.read_csv(WEATHER_FILE).drop(columns="date")
PROGRAM = Path(sysconfig.get_path("scripts"), "hotelling")


def table(rows=200, columns=8, rank=3, seed=0):
    """A few factors, some noise, and means that are not zero."""
    random = np.random.default_rng(seed)
    signal = random.normal(size=(rows, rank)) @ random.normal(size=(rank, columns))
    return signal + 0.3 * random.normal(size=(rows, columns)) + np.arange(columns)


def variances(x):
    return np.linalg.svd(x - np.mean(x, axis=0), compute_uv=False) ** 2 / (len(x) - 1)


def close(found, expected, rtol=1e-9, atol=1e-11):
    assert np.shape(found) == np.shape(expected)
    np.testing.assert_allclose(found, expected, rtol=rtol, atol=atol)


def output(*words, **options):
    done = subprocess.run(
        list(map(str, words)), capture_output=True, text=True, check=False, **options
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def program(*words):
    return output(PROGRAM, *words)


def python(code, **options):
    return output(sys.executable, "-c", code, timeout=300, **options)
