"""Intervals by the bootstrap, and tables with gaps by their pairwise correlations."""

import warnings
from typing import Any, NamedTuple

from ._base import Estimator
from ._fit import frozen
from ._parameters import Options, optional, whole, word
from ._tables import Array, Table


class Interval(NamedTuple):
    """The ends of 95% intervals, each with the shape of its estimate."""

    low: Array
    high: Array


class Uncertain(Estimator):
    """What `PCA` and `FactorAnalysis` do with the parameters `bootstrap` and `missing`."""

    bootstrap: int | None
    missing: str | None

    @property
    def intervals_(self) -> dict[str, Interval]:
        """95% intervals of "explained_variance", "explained_variance_ratio" and "loadings".

        An unrotated `PCA` also has those of its "components". The loadings have a row for each
        feature, as `loadings_` has.
        """
        fit = self._fit
        if fit["intervals"] is None:
            raise AttributeError("intervals need a bootstrap, such as bootstrap=1000")
        components, loadings, variances, shares = (
            Interval(*map(frozen, it)) for it in fit["intervals"]
        )
        found = {
            "explained_variance": variances,
            "explained_variance_ratio": shares,
            "loadings": Interval(loadings.low.T, loadings.high.T),
        }
        is_unit = fit["kind"] == "pca" and not fit["rotation"]
        return found | ({"components": components} if is_unit else {})

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self.missing == "pairwise"
        return tags

    def _all_options(self) -> Options:
        return super()._all_options() | {
            "bootstrap": optional(whole, "bootstrap", self.bootstrap),
            "pairwise": self.missing is not None
            and bool(word("missing", self.missing, ["pairwise"])),
        }

    def _work(self, table: Table) -> float:
        return super()._work(table) * (1 + (self.bootstrap or 0))

    def _fit_table(self, table: Table, weights: Array | None = None) -> list[Array]:
        tables = super()._fit_table(table, weights)
        ties, failures = self._fit["resampling"] or ([], 0)
        if failures:
            warnings.warn(
                f"{failures} resamples could not be fitted, and were left out", stacklevel=4
            )
        if ties:
            pairs = ", ".join(f"{i} and {i + 1}" for i in ties)
            fault = f"the variances of the components {pairs} are too close"
            warnings.warn(f"{fault} to tell their directions apart", stacklevel=4)
        return tables

    def _scores(self, table: Table) -> Array:
        return self._fit.apply(
            "transform_gaps" if self.missing else "transform", table, self.n_jobs
        )
