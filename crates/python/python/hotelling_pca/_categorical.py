"""PCA of categories and counts."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import validate_data

from _hotelling_pca import native

from . import _coding
from ._base import Estimator
from ._calls import run
from ._parameters import Options, optional, switch, whole, word
from ._report import Report
from ._tables import Array, as_frame, as_weights, library_of

Same = TypeVar("Same", bound="Categorical")
Categories = list[list[str] | None]


class Categorical(Estimator):
    """What the three methods share. They differ in which columns they take as categories."""

    _kind: ClassVar[str]
    _rules: ClassVar[tuple[str, ...]] = ("refuse", "mean", "zero")

    n_components: int | None
    missing: str

    def fit(self: Same, X: Any, y: object = None, sample_weight: ArrayLike | None = None) -> Same:
        """Fit the model to a table.

        Parameters
        ----------
        X : frame of pandas or Polars, or array of shape (n_samples, n_features)
            The rows.
        y : ignored
            It is there for pipelines.
        sample_weight : array of shape (n_samples,), optional
            How many times each row counts.

        Returns
        -------
        self
        """
        self._fit_rows(X, sample_weight)
        return self

    def fit_transform(
        self, X: Any, y: object = None, sample_weight: ArrayLike | None = None
    ) -> Array:
        """Fit the model to a table, and return the scores of its rows."""
        return self._scores(self._fit_rows(X, sample_weight))

    def report(
        self, X: Any, *, group: Iterable[object] | None = None, supplementary: Any = None
    ) -> Report:
        """Return the program's page, with the map of rows and categories.

        Parameters
        ----------
        X : table of shape (n_samples, n_features)
            The rows to draw, usually the fitted ones. The index of a frame names them.
        group : sequence of length n_samples, optional
            What to colour each row by.
        supplementary : frame or dict of columns, optional
            More columns, which are related to the components and drawn on the map.
        """
        return Report(self._shown(X, group, supplementary)[0])

    def supplementary_coordinates(self, X: Any, supplementary: Any) -> Any:
        """Return a frame with the places of categories that took no part in the fit.

        Parameters
        ----------
        X : table of shape (n_samples, n_features)
            The rows, usually the fitted ones.
        supplementary : frame or dict of columns
            More columns. One of text gives a place for each of its categories, and for `CA` one of
            counts gives its own.
        """
        places = json.loads(self._shown(X, None, supplementary)[1])["supplementary"]
        return self._frame(np.reshape(list(places.values()), (-1, self._fit.count)).T, list(places))

    @property
    def categories_(self) -> Categories:
        """The categories of each column, or None for one of numbers."""
        return [names and list(names) for names in self._fit["categories"]]

    @property
    def components_(self) -> Array:
        """The components, one to a row, with an entry for each row of `coordinates_`."""
        return self._fit.of_components("components")

    @property
    def coordinates_(self) -> Any:
        """A frame with the place of each category. A number has its correlations there."""
        return self._of_categories("coordinates")

    @property
    def contributions_(self) -> Any:
        """A frame with each category's share of each component's variance."""
        return self._of_categories("contributions")

    @property
    def squared_cosines_(self) -> Any:
        """A frame with the share of each category's variance that each component shows."""
        return self._of_categories("squared_cosines")

    @property
    def associations_(self) -> Any:
        """A frame with each column's squared correlation, or η², with each component."""
        return self._frame(self._fit["associations"], self._fit.feature_labels())

    @property
    def total_variance_(self) -> float:
        """The whole variance, which is also called the inertia."""
        return float(self._fit["total_variance"])

    @property
    def inverse_transform(self) -> NoReturn:
        """There is none, since scores stand for no row of categories."""
        raise AttributeError("a model of categories or counts has no inverse_transform")

    @property
    def calibrate(self) -> NoReturn:
        """There is none, since the control limits are for measurements."""
        raise AttributeError("a model of categories or counts has no control limits to calibrate")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64"]
        tags.input_tags.allow_nan = self.missing != "refuse"
        tags.input_tags.categorical = self._kind == "mca"
        tags.input_tags.positive_only = self._kind == "ca"
        return tags

    def _are_categories(self, columns: list[_coding.Column]) -> list[bool]:
        raise NotImplementedError

    def _fit_rows(self, X: Any, sample_weight: ArrayLike | None) -> Array:
        """Fit the model, and return the table with codes for its categories."""
        self.__dict__.pop("_fitted", None)
        columns = _coding.columns_of(X, self, 2)
        validate_data(self, X, skip_check_array=True)
        self._library, rule = library_of(X), word("missing", self.missing, self._rules)
        case = optional(switch, "ignore_case", getattr(self, "ignore_case", None))
        table = np.empty((len(columns[0].cells) if columns else 0, len(columns)), order="F")
        weights = as_weights(sample_weight, table)
        if weights is not None and not weights.any():
            raise ValueError("every sample_weight is zero")
        categories: Categories = [None] * len(columns)
        for j, is_category in enumerate(self._are_categories(columns)):
            if is_category:
                categories[j], table[:, j] = _coding.coded(columns[j], None, rule, case)
            else:
                table[:, j] = _coding.numbers(columns[j], rule, None, weights)
        options: Options = {"kind": self._kind, "names": self._names, "categories": categories}
        options["components"] = optional(whole, "n_components", self.n_components)
        model = run(
            lambda call: native.fit_categories(table, weights, options, call),
            work=float(table.size * table.shape[1]),
            n_jobs=self.n_jobs,
            names=self._names,
        )
        self._fitted = self._checked(model)
        return table

    def _new_rows(self, X: Any) -> Array:
        fit, rule = self._fit, word("missing", self.missing, self._rules)
        if hasattr(X, "columns"):
            validate_data(self, X, reset=False, skip_check_array=True)
        columns = _coding.columns_of(X, self, 1)
        if not hasattr(X, "columns"):
            validate_data(self, X, reset=False, skip_check_array=True)
        table = np.empty((len(columns[0].cells), len(columns)), order="F")
        for j, (column, names) in enumerate(zip(columns, fit["categories"], strict=True)):
            if names is None:
                table[:, j] = _coding.numbers(column, rule, fit["mean"][j], None)
            else:
                table[:, j] = _coding.coded(column, names, rule, None)[1]
        return table

    def _of_categories(self, name: str) -> Any:
        labels = []
        for column, names in zip(self._fit.feature_labels(), self.categories_, strict=True):
            labels += [column] if names is None else [f"{column}={it}" for it in names]
        return self._frame(self._fit[name], labels)

    def _frame(self, values: Array, labels: list[str]) -> Any:
        columns = dict(zip(self.get_feature_names_out(), values.copy(), strict=True))
        return as_frame(columns, self._library, ("feature", labels))

    def _shown(self, X: Any, group: Iterable[object] | None, others: Any) -> tuple[str, str]:
        """Hand the table and its labels to the program's pipeline, as a file of text."""
        fit, table = self._fit, self._new_rows(X)
        cells: dict[str, Any] = {}
        for name, names, column in zip(fit["names"], fit["categories"], table.T, strict=True):
            cells[name] = column if names is None else np.array([*names, ""])[column.astype(int)]

        def add(heading: object, values: Any) -> str:
            heading = str(heading)
            while heading in cells:
                heading += " of the row"
            listed = values if library_of(values) else np.fromiter(values, object)
            texts, places = _coding.distinct(listed)
            if len(places) != len(table):
                raise ValueError(f"{heading} has {len(places)} values, for {len(table)} rows")
            cells[heading] = np.array([*texts, ""])[places]
            return heading

        has_index = library_of(X) == "pandas" and type(X.index).__name__ != "RangeIndex"
        id_ = add(X.index.name or "name", X.index) if has_index else None
        by = None if group is None else add(getattr(group, "name", None) or "group", group)
        more = () if others is None else getattr(others, "columns", others)
        asked = [add(name, others[name]) for name in more]
        text = io.StringIO()
        csv.writer(text).writerows([cells, *zip(*cells.values(), strict=True)])
        file = text.getvalue().encode()
        return run(
            lambda call: native.show_categories(fit.model, file, (id_, by), asked, call),
            n_jobs=self.n_jobs,
        )


class FAMD(Categorical):
    """Factor analysis of mixed data: PCA of numbers and categories together, as in FactoMineR.

    Columns of numbers are standardised. All others hold categories.

    Parameters
    ----------
    n_components : int, optional
        How many components to keep. The default is 5, or all if those are fewer.
    categories : sequence of str or int, default=()
        The names or positions of columns whose numbers are the codes of categories.
    missing : {"refuse", "mean", "zero"}, default="refuse"
        At a gap: raise, or use the column's average, or use 0 and the category "(none)".
    ignore_case : bool, optional
        Whether categories that differ only in case are the same. By default words are, such as
        "Yes" and "yes", and two codes such as "Aa" and "aa" raise.
    n_jobs : int, optional
        The number of threads.

    Attributes
    ----------
    explained_variance_, explained_variance_ratio_ : arrays of shape (n_components,)
        The variance of each score, with the divisor n_samples, and its share of the whole.
    coordinates_, contributions_, squared_cosines_ : frames
        They have a row for each category and each column of numbers.
    associations_ : frame of shape (n_features, n_components)
        Each column's squared correlation, or η², with each component.
    categories_ : list
        The categories of each column, or None.

    Examples
    --------
    >>> from hotelling_pca import FAMD
    >>> X = [["cat", 3.0], ["cat", 4.5], ["dog", 21.0], ["dog", 30.0], ["dog", 12.0]]
    >>> famd = FAMD(1).fit(X)
    >>> famd.categories_, famd.explained_variance_ratio_.round(2)
    ([['cat', 'dog'], None], array([0.91]))
    """

    _kind = "famd"

    def __init__(
        self,
        n_components: int | None = None,
        *,
        categories: Sequence[str | int] = (),
        missing: str = "refuse",
        ignore_case: bool | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self._keep(locals())

    categories: Sequence[str | int]

    def _are_categories(self, columns: list[_coding.Column]) -> list[bool]:
        kinds = [not column.has_numbers for column in columns]
        for it in [self.categories] if isinstance(self.categories, str) else self.categories:
            if isinstance(it, str) and it not in (self._names or ()):
                raise ValueError(f"categories lists {it!r}, but there is no such column")
            place = (self._names or []).index(it) if isinstance(it, str) else it
            kinds[whole("a position in categories", place, 0, len(columns) - 1)] = True
        return kinds


class MCA(Categorical):
    """Multiple correspondence analysis, as in FactoMineR. Every column holds categories.

    Parameters
    ----------
    n_components : int, optional
        How many components to keep. The default is 5, or all if those are fewer.
    missing : {"refuse", "mean", "zero"}, default="refuse"
        At a gap: raise, or use the average answer, or use the category "(none)".
    ignore_case : bool, optional
        As for `FAMD`.
    n_jobs : int, optional
        The number of threads.

    Attributes
    ----------
    explained_variance_, coordinates_, contributions_, squared_cosines_, associations_, categories_
        As for `FAMD`.

    Examples
    --------
    >>> from hotelling_pca import MCA
    >>> X = [["tea", "milk"], ["tea", "milk"], ["coffee", "black"], ["coffee", "milk"]]
    >>> MCA().fit(X).explained_variance_.round(3)
    array([0.789, 0.211])
    """

    _kind = "mca"

    def __init__(
        self,
        n_components: int | None = None,
        *,
        missing: str = "refuse",
        ignore_case: bool | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self._keep(locals())

    def _are_categories(self, columns: list[_coding.Column]) -> list[bool]:
        return [True] * len(columns)


class CA(Categorical):
    """Correspondence analysis of a table of counts, as in FactoMineR.

    The scores are the rows' places, and `coordinates_` has those of the columns.

    Parameters
    ----------
    n_components : int, optional
        How many components to keep. The default is 5, or all if those are fewer.
    missing : {"refuse", "zero"}, default="refuse"
        At a gap: raise, or count 0.
    n_jobs : int, optional
        The number of threads.

    Attributes
    ----------
    explained_variance_, coordinates_, contributions_, squared_cosines_
        As for `FAMD`.
    total_variance_ : float
        Pearson's χ² over the number of counts.

    Examples
    --------
    >>> from hotelling_pca import CA
    >>> round(CA().fit([[30, 10], [10, 30]]).total_variance_, 6)
    0.25
    """

    _kind = "ca"
    _rules = ("refuse", "zero")

    def __init__(
        self, n_components: int | None = None, *, missing: str = "refuse", n_jobs: int | None = None
    ) -> None:
        self._keep(locals())

    def _are_categories(self, columns: list[_coding.Column]) -> list[bool]:
        return [False] * len(columns)

    def _fit_rows(self, X: Any, sample_weight: ArrayLike | None) -> Array:
        table = super()._fit_rows(X, sample_weight)
        # The margins of pandas' crosstab would pass for a row and a column like any other.
        for noun, lines in (("column", table), ("row", table.T)):
            is_sum = min(lines.shape) > 2 and np.allclose(lines[:, -1], lines[:, :-1].sum(axis=1))
            if is_sum:
                del self._fitted
                raise ValueError(f"the last {noun} holds the sums of the others; leave it out")
        return table
