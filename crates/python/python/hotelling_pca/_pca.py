"""Plain PCA."""

import copy
from collections.abc import Iterable
from numbers import Integral

from ._fit import Fit
from ._likelihood import Gaussian
from ._parameters import Options, Seed, Steps, kept, optional, seed, switch, whole, word
from ._plain import Plain
from ._uncertainty import Uncertain

SOLVERS = ("auto", "full", "covariance_eigh", "arpack", "randomized")
# Up to so many columns, a direct solver takes a fraction of a second more than an iteration.
NARROW = 1000
RANKINGS = ("variance", "dispersion")


class Centred(Plain, Gaussian):
    """What `PCA` and `IncrementalPCA` have, and `TruncatedSVD` lacks."""

    n_components: int | float | str | None
    whiten: bool
    rotation: str | None

    @property
    def noise_variance_(self) -> float:
        """The mean variance of the components that were dropped."""
        return self._fit.model.noise_variance(self._fit.width)

    def _options(self) -> Options:
        return {
            "kind": "pca",
            "whiten": switch("whiten", self.whiten),
            "rotation": optional(word, "rotation", self.rotation),
            **kept(self.n_components, least=0),
        }

    def _width(self, count: int) -> int:
        return 0 if isinstance(self.n_components, Integral) and self.n_components == 0 else count


class PCA(Uncertain, Centred):
    """Principal component analysis, in place of scikit-learn's. The answer is always exact.

    Parameters
    ----------
    n_components : int, float or str, optional
        How many components to keep: a count, a share of the variance between 0 and 1, or one of
        the rules "mle", "minka", "parallel", "gavish-donoho", "screenot", "kaiser" and "cv".
        The default is ``min(n_samples, n_features)``.
    whiten : bool, default=False
        Whether to give each score variance one. A score without variance becomes 0.
    svd_solver : str, default="auto"
        "auto" and "randomized" take the fastest way, which may be an iteration to nine digits.
        "full" and "covariance_eigh" ask for all digits, and so does "arpack" up to 1,000 columns.
    copy, tol, iterated_power, n_oversamples, power_iteration_normalizer
        scikit-learn's, which change nothing.
    random_state : int or RandomState, optional
        The seed of the bootstrap and the rules. It changes only the last digits of other fits.
    scale : bool, default=False
        Whether to divide each column by its standard deviation, as columns in different units need.
    center : bool, default=True
        Whether to subtract each column's mean.
    prepare : str or list of str, optional
        Steps for each row, such as "total=10000,log1p": "log", "log1p", "sqrt", "clr", "total=N",
        "unit", "snv", "msc", "savgol=WINDOW:DEGREE:DERIVATIVE" and "difference".
    top : int, optional
        After those steps, keep only so many columns, those that vary most.
    top_by : {"variance", "dispersion"}, default="variance"
        How `top` compares columns. "dispersion" is for counts: variance over mean, relative to
        columns of like mean, as in scanpy's ``highly_variable_genes``.
    rotation : {"varimax", "quartimax", "promax", "oblimin"}, optional
        Turn the components until each is about a few features. The scores then have variance one.
    bootstrap : int, optional
        The number of resamples for `intervals_`, such as 1000. The rows must be independent. There
        is a warning if two variances are too close to tell their directions apart.
    missing : {"pairwise"}, optional
        With `scale`, take NaN as a gap, and each correlation from the rows that have both cells.
    ddof : {0, 1}, default=1
        Variances are divided by ``n_samples - ddof``. Weights that are shares need 0.
    n_jobs : int, optional
        The number of threads, which changes no bit of the result. The default follows
        ``OMP_NUM_THREADS`` and its like, or else is one for each core.
    verbose : bool, default=False
        Whether a long fit shows its progress.

    Attributes
    ----------
    components_ : array of shape (n_components, n_features)
        The directions of largest variance. The largest entry of each is positive.
    explained_variance_, explained_variance_ratio_, singular_values_ : arrays
        The variance along each, its share of the whole, and the length of its scores.
    loadings_ : frame of shape (n_features, n_components)
        The components times their standard deviations, by name.
    mean_, scale_ : arrays of shape (n_features,)
        What is subtracted from each feature, and what it is then divided by.
    noise_variance_ : float
        The mean variance of the dropped components.
    n_components_, n_samples_, n_features_in_ : int
        The sizes of the fit.
    feature_names_in_ : array of str
        The names of the columns, if the table had any.

    Examples
    --------
    >>> from hotelling_pca import PCA
    >>> X = [[1.62, 55], [1.70, 68], [1.75, 70], [1.83, 86]]
    >>> pca = PCA(0.95, scale=True).fit(X)
    >>> pca.n_components_, pca.transform([[1.8, 80]]).round(2)
    (1, array([[1.17]]))
    """

    def __init__(
        self,
        n_components: int | float | str | None = None,
        *,
        copy: bool = True,
        whiten: bool = False,
        svd_solver: str = "auto",
        tol: float = 0.0,
        iterated_power: int | str = "auto",
        n_oversamples: int = 10,
        power_iteration_normalizer: str = "auto",
        random_state: Seed = None,
        scale: bool = False,
        center: bool = True,
        prepare: Steps = None,
        top: int | None = None,
        top_by: str = "variance",
        rotation: str | None = None,
        bootstrap: int | None = None,
        missing: str | None = None,
        ddof: int = 1,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self._keep(locals())

    @property
    def n_samples_(self) -> int | None:
        """The number of rows fitted. A loaded model of a covariance matrix has None."""
        rows: int | None = self._fit["rows"]
        return rows

    def without_columns(self, absent: Iterable[str | int]) -> "PCA":
        """Return a copy that takes tables which lack some of the columns that `top` left out.

        A step "total" or "unit" then measures each row by the columns that it has, as if the others
        were 0. That suits genes which a second batch has left out for being too rare.

        Parameters
        ----------
        absent : iterable of str or int
            The names or the positions of those columns in the fitted table.

        Examples
        --------
        >>> from hotelling_pca import PCA
        >>> pca = PCA(1, prepare="log1p", top=2).fit([[0, 1, 9], [7, 1, 0], [3, 1, 3]])
        >>> bool(pca.without_columns([1]).transform([[5, 2]]) == pca.transform([[5, 1, 2]]))
        True
        """
        fit, count = self._fit, self.n_features_in_
        named = {name: j for j, name in enumerate(self._names or ())}
        kept, places = set(fit["kept"] or range(count)), set()
        for column in absent:
            if isinstance(column, str) and column not in named:
                raise ValueError(f"the fitted table had no column {column!r}")
            place = (
                named[column] if isinstance(column, str) else whole("absent", column, 0, count - 1)
            )
            if place in kept:
                raise ValueError(
                    f"column {column} is one that the model keeps, so it must be there"
                )
            places.add(place)
        narrow = copy.copy(self)
        names = [name for name, j in named.items() if j not in places]
        narrow._set_columns(names or None, count - len(places))
        narrow._library = self._library
        narrow._fitted = Fit(fit.model.without_columns(sorted(places)), fit.width)
        if not names:
            # Invented names that skip a number would pass for the table's own.
            narrow._fitted.facts["given_names"] = None
        return narrow

    def _options(self) -> Options:
        solver = word("svd_solver", self.svd_solver, SOLVERS)
        is_narrow = solver == "arpack" and self.n_features_in_ <= NARROW
        if word("top_by", self.top_by, RANKINGS) != "variance" and self.top is None:
            raise ValueError("top_by needs the number of columns, as in top=2000")
        return {
            **super()._options(),
            "direct": is_narrow or solver in ("full", "covariance_eigh"),
            "center": switch("center", self.center),
            "ddof": whole("ddof", self.ddof, 0, 1),
            "top": optional(whole, "top", self.top),
            "top_by": self.top_by,
            "seed": seed(self.random_state),
        }
