"""The result of a fit, as an estimator holds it."""

from typing import Any, Literal

import numpy as np

from _hotelling_pca import native

from ._calls import run
from ._tables import Array, Table, given_names


class Fit:
    """A model in Rust, with what has been asked of it so far.

    scikit-learn may want another `width` than the model has: no scores, or some that are zero.
    """

    def __init__(self, model: native.Model, width: int | None = None) -> None:
        self.model = model
        self.count: int = model.fact("count")
        self.width = self.count if width is None else width
        self.facts: dict[str, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Fit, (self.model, self.width)

    def __getitem__(self, name: str) -> Any:
        """Return a fact of the model. An array is read-only, since no change would reach Rust."""
        if name not in self.facts:
            self.facts[name] = frozen(self.model.fact(name))
        return self.facts[name]

    def of_components(self, name: str) -> Array:
        """Return a fact that has a row or a number for each component."""
        fact: Array = self[name]
        return fact if self.width == self.count else frozen(resized(fact.T, self.width).T)

    @property
    def names(self) -> list[str] | None:
        """The names of the table's columns, if it had any."""
        if "given_names" not in self.facts:
            self.facts["given_names"] = given_names(self["names"])
        names: list[str] | None = self.facts["given_names"]
        return names

    def feature_labels(self) -> list[str]:
        """Return what to call the columns that the model has kept, as scikit-learn would."""
        numbered = [f"x{j}" for j in self["kept"] or range(len(self["names"]))]
        return list(self["features"]) if self.names else numbered

    def work(self, table: Table) -> float:
        """Return roughly the multiply-adds of scoring a table."""
        per_cell = self.count + 10 + (100 * self["rows"] if self["holds_rows"] else 0)
        is_plain = self["kind"] == "pca"
        return float(table.size * per_cell * (1 if is_plain else per_cell))

    def apply(
        self,
        job: Literal["transform", "transform_gaps", "fill", "t2", "q"],
        table: Table,
        n_jobs: object = None,
        first_row: int = 0,
    ) -> Array:
        """Return a row of numbers for each row of a table. One that starts a difference has NaN."""
        result = run(
            lambda call: self.model.apply(job, table, call),
            work=self.work(table),
            n_jobs=n_jobs,
            names=self.names,
            first_row=first_row,
        )
        return aligned(
            resized(result, self.width) if job.startswith("transform") else result, table
        )


def frozen(value: Any) -> Any:
    """Make an array read-only."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    return value


def resized(array: Array, width: int) -> Array:
    """Cut the last axis to a width, or fill it up with zeros."""
    if (more := width - array.shape[-1]) == 0:
        return array
    return np.pad(array[..., :width], [(0, 0)] * (array.ndim - 1) + [(0, max(more, 0))])


def aligned(result: Array, table: Table) -> Array:
    """Put NaN in place of the first rows of a table, if differences have taken them."""
    if (lost := table.shape[0] - len(result)) == 0:
        return result
    return np.pad(result, [(lost, 0)] + [(0, 0)] * (result.ndim - 1), constant_values=np.nan)
