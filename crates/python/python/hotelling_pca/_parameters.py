"""Checks of an estimator's parameters, which turn them into the options that Rust takes."""

import math
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral, Real
from typing import Any, TypeAlias, TypeVar

import numpy as np
from sklearn.utils import check_random_state

Value = TypeVar("Value")
Options: TypeAlias = dict[str, Any]
Steps: TypeAlias = str | Sequence[str] | None
Seed: TypeAlias = int | np.random.RandomState | None

MOST = 2**32 - 1


def whole(name: str, value: object, least: int = 1, most: int = MOST) -> int:
    """Return a whole number within bounds."""
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not least <= int(value) <= most:
        raise ValueError(f"{name} must be between {least} and {most}, not {value}")
    return int(value)


def number(name: str, value: object) -> float:
    """Return a finite number."""
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}")
    return float(value)


def switch(name: str, value: object) -> bool:
    """Return a truth value. Any text would count as true, so that is refused."""
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def word(name: str, value: object, choices: Sequence[str] = ()) -> str:
    """Return a text, which is one of the `choices` if there are any."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a name, not {value!r}")
    if choices and value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def optional(check: Callable[[str, object], Value], name: str, value: object) -> Value | None:
    """Check a value unless it is None."""
    return None if value is None else check(name, value)


def several(check: Callable[[str, object], Value], name: str, value: object) -> list[Value] | None:
    """Check one value or each of many, unless there is None."""
    if value is None:
        return None
    return [check(name, one) for one in (value if isinstance(value, Iterable) else [value])]


def steps(prepare: object) -> list[str]:
    """Return the steps of a list, or of a text with commas between them."""
    listed = prepare.split(",") if isinstance(prepare, str) else prepare
    return [step.strip().lower() for step in several(word, "prepare", listed) or []]


def seed(random_state: object) -> int:
    """Return the seed of a fit. Without a `random_state`, every run gives the same result."""
    if random_state is None or isinstance(random_state, Integral):
        return whole("random_state", random_state or 0, least=0)
    return int(check_random_state(random_state).randint(2**31 - 1))


def kept(n_components: object, least: int = 1) -> Options:
    """Return the option for a count, a share of the variance, or the name of a rule."""
    if n_components is None:
        return {}
    if isinstance(n_components, str):
        return {"rule": n_components}
    if isinstance(n_components, Integral):
        # A model of no components is the first one, left unused.
        return {"components": max(whole("n_components", n_components, least), 1)}
    share = number("n_components", n_components)
    if not 0 < share < 1:
        raise ValueError(f"n_components must be a count or a share between 0 and 1, not {share}")
    return {"share": share}
