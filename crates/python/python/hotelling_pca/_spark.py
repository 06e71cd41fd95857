"""Frames of Spark: each partition is reduced to its moments, through ``mapInArrow``.

The features are the frame's columns, or the entries of its one column of arrays.
"""

import functools
import pickle
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import functions, types

from . import _moments
from ._fit import Fit
from ._moments import Moments
from ._tables import Array, refuse_columns

# The driver gets at most so many moments, however many partitions there are.
BRANCHES = 16
PARTS = "place long, moments binary"
NUMBERS = (types.NumericType, types.BooleanType)


def columns(X: Any) -> tuple[list[str] | None, int]:
    """Return the names of a table's columns if it has any, and their number."""
    names = features_of(X, X.columns)
    if not is_array(X, names):
        return names, len(names)
    first = X.select(functions.size(X[quoted(names[0])])).first()
    if first is None or not first[0] or first[0] < 1:
        raise ValueError(f"the table has no rows, or its first has no numbers in {names[0]!r}")
    return None, first[0]


def moments(X: Any, sample_weight: Any, steps: list[str], n_jobs: object) -> Moments:
    """Return the moments of its prepared rows, from one pass."""
    if not (sample_weight is None or sample_weight in X.columns):
        raise ValueError("for a Spark frame, sample_weight is the name of one of its columns")
    features = features_of(X, [name for name in X.columns if name != sample_weight])
    names = None if is_array(X, features) else features
    weight = functions.lit(1.0) if sample_weight is None else X[quoted(sample_weight)]
    rest = [weight.cast("double"), functions.spark_partition_id()]
    rows = X.select(*as_floats(X, features), *rest)
    # Spark runs one task for each core already.
    job = functools.partial(of_partition, names, steps, n_jobs or 1)
    parts = numbered(rows).mapInArrow(job, PARTS)
    groups = parts.repartition(BRANCHES, "place").sortWithinPartitions("place")
    merged = groups.mapInArrow(of_group, PARTS).collect()
    return _moments.merge(unpacked(row.moments) for row in sorted(merged))


def transform(X: Any, fit: Fit, headings: list[str], n_jobs: object) -> Any:
    """Return a lazy frame, in which the scores take the place of the features."""
    arrays = [it.name for it in X.schema if isinstance(it.dataType, types.ArrayType)]
    features = features_of(X, fit.names or (arrays if len(arrays) == 1 else X.columns))
    others = [it for it in X.schema if it.name not in features]
    if clashes := [it.name for it in others if it.name in headings]:
        raise ValueError(f"the table has a column {clashes[0]!r} already; drop or rename it")
    scores = [types.StructField(name, types.DoubleType()) for name in headings]
    rows = numbered(X.select(*(X[quoted(it.name)] for it in others), *as_floats(X, features)))
    job = functools.partial(scores_of_partition, fit, len(others), headings, n_jobs or 1)
    schema = types.StructType(rows.schema.fields[: len(others)] + scores)
    return rows.mapInArrow(job, schema).toDF(*(it.name for it in others), *headings)


def numbered(rows: Any) -> Any:
    """Name the columns by their places, since ``mapInArrow`` fails on a name with a dot."""
    return rows.toDF(*map(str, range(len(rows.columns))))


def quoted(name: str) -> str:
    """Keep Spark from taking a dot in a name for the path into a structure."""
    return "`" + name.replace("`", "``") + "`"


def is_array(X: Any, names: list[str]) -> bool:
    """Tell whether the features are the entries of one column."""
    return len(names) == 1 and isinstance(X.schema[names[0]].dataType, types.ArrayType)


def features_of(X: Any, names: list[str]) -> list[str]:
    """Return these names, if they are those of columns of numbers."""
    if missing := [name for name in names if name not in X.columns]:
        raise ValueError(f"the table lacks the fitted column {missing[0]!r}")
    kinds = {name: X.schema[name].dataType for name in names}
    if any(type(kind).__name__ == "VectorUDT" for kind in kinds.values()):
        raise ValueError(
            "turn Spark's ML vectors into arrays with pyspark.ml.functions.vector_to_array"
        )
    if is_array(X, names):
        kinds = {name: kind.elementType for name, kind in kinds.items()}
    refuse_columns([name for name, kind in kinds.items() if not isinstance(kind, NUMBERS)])
    return list(names)


def as_floats(X: Any, names: list[str]) -> list[Any]:
    """Return the features as expressions of doubles."""
    kind = "array<double>" if is_array(X, names) else "double"
    return [X[quoted(name)].cast(kind) for name in names]


def table_of(features: list[Any]) -> Array:
    """Return Arrow's columns as rows of numbers, with NaN for a null."""
    if not pa.types.is_list(features[0].type) and not pa.types.is_large_list(features[0].type):
        return np.array([column.to_numpy(zero_copy_only=False) for column in features]).T
    lists = features[0]
    if lists.null_count or len(pc.unique(pc.list_value_length(lists))) > 1:
        raise ValueError("the arrays must all be there, and of one length")
    return np.array(lists.flatten().to_numpy(zero_copy_only=False)).reshape(len(lists), -1)


def packed(parts: Iterable[Moments]) -> bytes:
    """Return merged moments as one cell. A fault of the data goes to the driver in their place."""
    try:
        result: Moments | ValueError = _moments.merge(parts, n_jobs=1)
    except ValueError as error:
        result = error
    return pickle.dumps(result)


def unpacked(cell: bytes) -> Moments:
    """Return the moments that one of our own tasks has packed, or raise its error."""
    result: Moments | ValueError = pickle.loads(cell)
    if isinstance(result, ValueError):
        raise result
    return result


def of_partition(
    names: list[str] | None, steps: list[str], n_jobs: object, batches: Iterable[Any]
) -> Iterator[Any]:
    """Reduce one partition, whose rows end in their weight and the partition's number."""
    place = 0

    def parts() -> Iterator[Moments]:
        nonlocal place
        first = 0
        for batch in filter(len, batches):
            *features, weights, places = batch.columns
            place, some = places[0].as_py(), weights.to_numpy(zero_copy_only=False)
            try:
                yield _moments.of_table(
                    table_of(features), some, names, steps=steps, first_row=first, n_jobs=n_jobs
                )
            except ValueError as error:
                raise ValueError(f"partition {place}, {error}") from None
            first += len(batch)

    cell = packed(parts())
    yield pa.record_batch({"place": [place], "moments": [cell]})


def of_group(batches: Iterable[Any]) -> Iterator[Any]:
    """Merge the moments of some partitions, in their order."""
    rows = (row for batch in batches for row in batch.to_pylist())
    if first := next(rows, None):
        cells = (row["moments"] for part in ([first], rows) for row in part)
        yield pa.record_batch(
            {"place": [first["place"]], "moments": [packed(map(unpacked, cells))]}
        )


def scores_of_partition(
    fit: Fit, others: int, headings: list[str], n_jobs: object, batches: Iterable[Any]
) -> Iterator[Any]:
    """Score the rows of one partition, whose first so many columns are carried along."""
    for batch in filter(len, batches):
        scores = fit.apply("transform", table_of(batch.columns[others:]), n_jobs)
        yield pa.record_batch(
            [*batch.columns[:others], *map(pa.array, scores.T)],
            names=batch.schema.names[:others] + headings,
        )
