"""Exact, fast principal component analysis, with scikit-learn's interface.

>>> from hotelling_pca import PCA
>>> PCA(1).fit([[1.0, 2.1], [2.0, 3.9], [3.0, 6.1], [4.0, 7.9]]).components_.round(2)
array([[0.45, 0.89]])
"""

from _hotelling_pca.native import VERSION as _VERSION

from ._categorical import CA, FAMD, MCA
from ._eigen import eigh, eigsh
from ._factor import FactorAnalysis
from ._incremental import IncrementalPCA
from ._kernel import KernelPCA
from ._load import load
from ._moments import Moments
from ._pca import PCA
from ._report import Report
from ._truncated import TruncatedSVD
from ._variants import Autoencoder, ProbabilisticPCA, RobustPCA, SparsePCA

__version__ = _VERSION

__all__ = [
    "CA",
    "FAMD",
    "MCA",
    "PCA",
    "Autoencoder",
    "FactorAnalysis",
    "IncrementalPCA",
    "KernelPCA",
    "Moments",
    "ProbabilisticPCA",
    "Report",
    "RobustPCA",
    "SparsePCA",
    "TruncatedSVD",
    "eigh",
    "eigsh",
    "load",
]

# Pickles and tracebacks then name a class as users import it, wherever its source moves.
for _name in __all__:
    globals()[_name].__module__ = __name__
