"""What the peers share."""

import os
import sys
from collections import namedtuple
from collections.abc import Callable
from functools import cache
from importlib import metadata
from typing import Any

from threadpoolctl import threadpool_info

Timed = namedtuple("Timed", "seconds result")

# What a peer returns: its name, its job, and how to read the answer off the job's result.
Entry = tuple[str, Callable[[], Any], Callable[[Any], Any]]

version = cache(metadata.version)

# The packages whose versions are recorded, by the names of their modules.
PACKAGES = {
    "numpy": "numpy",
    "scipy": "scipy",
    "pandas": "pandas",
    "pyarrow": "pyarrow",
    "sklearn": "scikit-learn",
    "scranpy": "scranpy",
    "prince": "prince",
}

# Those of programs that a peer has run.
other_versions = set()


def threads():
    return int(os.environ.get("OMP_NUM_THREADS", os.cpu_count()))


def libraries():
    return [pool for pool in threadpool_info() if pool["user_api"] == "blas"]


def blas():
    """The name of the BLAS that numpy runs on."""
    names = {"openblas": "OpenBLAS", "mkl": "MKL"}
    return next(
        (names.get(pool["internal_api"], pool["internal_api"]) for pool in libraries()), "BLAS"
    )


def on_blas(name):
    """A name that differs on another BLAS than the usual one, so that the peer enters on each."""
    return name if blas() == "OpenBLAS" else f"{name} on {blas()}"


def versions():
    """The packages that were imported, and the kernels that OpenBLAS really chose."""
    packages = [
        f"{name} {version(name)}" for module, name in PACKAGES.items() if module in sys.modules
    ]
    kernel = lambda pool: f" ({pool['architecture']} kernel)" if "architecture" in pool else ""
    return (
        packages
        + sorted(other_versions)
        + [f"{blas()} {pool['version']}{kernel(pool)}" for pool in libraries()]
    )
