"""The program's files, as estimators."""

import os
from pathlib import Path
from typing import Any

from _hotelling_pca import native

from ._base import Estimator
from ._categorical import CA, FAMD, MCA
from ._coding import NONE
from ._factor import FactorAnalysis
from ._fit import Fit
from ._kernel import KernelPCA
from ._moments import wrap
from ._pca import PCA
from ._variants import Autoencoder, ProbabilisticPCA, RobustPCA, SparsePCA

KINDS: dict[str, type[Estimator]] = {
    "pca": PCA,
    "ppca": ProbabilisticPCA,
    "sparse": SparsePCA,
    "robust": RobustPCA,
    "autoencoder": Autoencoder,
    "factor": FactorAnalysis,
    "kernel": KernelPCA,
    "famd": FAMD,
    "mca": MCA,
    "ca": CA,
}


def load(path: str | os.PathLike[str]) -> Any:
    """Open a model or a moments file of any release. Unlike a pickle, it can run no code.

    Parameters
    ----------
    path : path
        What ``hotelling pca --model``, ``hotelling moments`` or a method `save` wrote.

    Returns
    -------
    estimator or Moments
        A fitted estimator of the model's kind. Its parameters are those that the file records.

    Examples
    --------
    >>> import tempfile
    >>> from hotelling_pca import PCA, load
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     PCA(1, scale=True).fit([[1, 2], [2, 5], [4, 6]]).save(f"{folder}/model.json")
    ...     load(f"{folder}/model.json")
    PCA(n_components=1, scale=True)
    """
    loaded = native.load(os.fspath(path), Path(path).read_bytes())
    if isinstance(loaded, native.Moments):
        return wrap(loaded, is_single=False)
    fit = Fit(loaded)
    estimator = KINDS[fit["kind"]]()
    known = estimator.get_params()
    estimator.set_params(**{name: it for name, it in parameters(fit).items() if name in known})
    estimator._set_columns(fit.names, len(fit["names"]))
    estimator._fitted = fit
    return estimator


def parameters(fit: Fit) -> dict[str, Any]:
    """Return what a file tells of how its model was asked for."""
    is_narrowed = len(fit["features"]) < len(fit["names"])
    found = dict(zip(("center", "scale", "ddof"), fit["preprocessing"], strict=True)) | {
        "n_components": fit.count,
        "prepare": ",".join(fit["steps"]) or None,
        "top": len(fit["features"]) if is_narrowed else None,
        "top_by": fit["ranking"] if is_narrowed else "variance",
        "whiten": fit["is_whitened"],
        "rotation": fit["rotation"],
    }
    if fit["kind"] == "kernel":
        found |= zip(("kernel", "gamma", "degree", "coef0"), fit["kernel"], strict=True)
    if fit["kind"] in ("famd", "mca") and any(NONE in (it or ()) for it in fit["categories"]):
        found["missing"] = "zero"
    if fit["kind"] == "autoencoder":
        is_linear = fit["hidden"] and fit["has_loadings"]
        found |= {"hidden": tuple(fit["hidden"]), "decoder": "linear" if is_linear else "mirrored"}
    return found
