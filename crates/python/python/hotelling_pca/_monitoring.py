"""Unusual rows: Q, control limits, and alarms."""

import warnings
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ._calls import run
from ._fit import Fit
from ._parameters import number
from ._tables import Array, Table, as_frame, as_table, as_weights, library_of

Same = TypeVar("Same", bound="Monitoring")


class Limits(NamedTuple):
    """The T² and the Q that a normal row stays under. Q has none if nothing is left over."""

    t2: float | None
    q: float | None


class Monitoring:
    """The methods with which any estimator judges rows."""

    n_jobs: int | None

    @property
    def _fit(self) -> Fit:
        raise NotImplementedError

    def _new_rows(self, X: Any) -> Table:
        raise NotImplementedError

    def q(self, X: Any) -> Array:
        """Return Q of each row: its squared distance from what the model rebuilds of it."""
        return self._fit.apply("q", self._new_rows(X), self.n_jobs)[:, 0]

    def calibrate(self: Same, X: Any, sample_weight: ArrayLike | None = None) -> Same:
        """Measure the control limits, which `limits` and `monitor` need and `save` keeps.

        Parameters
        ----------
        X : table of shape (n_samples, n_features)
            Rows that are known to be normal, in their order. Plain PCA also takes its fitted
            rows, and then holds them out in turns. The other models need rows of their own.
        sample_weight : array of shape (n_samples,), optional
            The weights of the fit, if these are its rows.

        Returns
        -------
        self
        """
        fit = self._fit
        dtype = np.float32 if fit.model.is_single else np.float64
        table = as_table(self._new_rows(X).astype(dtype, copy=False))
        weights = as_weights(sample_weight, table)
        calibrated = run(
            lambda call: fit.model.calibrated(table, weights, call),
            n_jobs=self.n_jobs,
            names=fit.names,
        )
        self._fitted = Fit(calibrated, fit.width)
        return self

    def limits(self, confidence: float = 0.99) -> Limits:
        """Return the limits of T² and of Q, each of which a normal row keeps with that chance."""
        return Limits(*self._fit.model.limits(number("confidence", confidence)))

    def monitor(self, X: Any, confidence: float = 0.99, *, as_is: bool = False) -> Any:
        """Judge rows against the limits, as ``hotelling monitor`` does.

        Parameters
        ----------
        X : table of shape (n_samples, n_features)
            New rows. One with gaps is judged by the cells that it has.
        confidence : float, default=0.99
            The chance that a normal row stays under each limit.
        as_is : bool, default=False
            Whether to accept an unscaled model that overlooks the features of small units.

        Returns
        -------
        frame
            ``t2``, ``q``, ``alarm`` and, for an alarm, the feature to ``blame``.
        """
        fit, level = self._fit, number("confidence", confidence)
        table = self._new_rows(X).astype(np.float64, copy=False)
        verdicts, notes = run(
            lambda call: fit.model.judge(table, level, bool(as_is), call),
            n_jobs=self.n_jobs,
            names=fit.names,
        )
        for note in notes:
            warnings.warn(note, stacklevel=2)
        unjudged = ([np.nan, np.nan], False, 0)
        rows = [unjudged] * (table.shape[0] - len(verdicts)) + [it or unjudged for it in verdicts]
        features = fit.feature_labels()
        columns = {
            "t2": [statistics[0] for statistics, _, _ in rows],
            "q": [statistics[1] for statistics, _, _ in rows],
            "alarm": [alarm for _, alarm, _ in rows],
            "blame": [features[blame] if alarm else "" for _, alarm, blame in rows],
        }
        library = library_of(X)
        return as_frame(columns, library, ("", X.index) if library == "pandas" else None)
