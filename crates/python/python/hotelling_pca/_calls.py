"""Calls into Rust: how many threads they get, Ctrl-C, and the progress bar."""

import functools
import math
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

import joblib

from _hotelling_pca.native import Call

from ._parameters import whole

Result = TypeVar("Result")

# joblib's and Dask's workers set the second, so that they do not compete for the cores.
VARIABLES = ("RAYON_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
MOST_THREADS = 1024
# In multiply-adds: a job that is over before a thread would wake, and one that nobody waits for.
INSTANT = 1e6
BRIEF = 1e9
# In seconds: between two looks at a job, and the wait for one that has been told to stop.
GLANCE = 0.1
GRACE = 0.5

cores: Callable[[], int] = functools.cache(joblib.cpu_count)


def thread_count(n_jobs: object) -> int:
    """Return the threads that `n_jobs` asks for, or else the environment, or else the cores."""
    if n_jobs is not None:
        count = whole("n_jobs", n_jobs, least=-MOST_THREADS, most=MOST_THREADS)
        if count == 0:
            raise ValueError("n_jobs cannot be 0; use -1 or None for every core")
        return count if count > 0 else max(cores() + 1 + count, 1)
    for variable in VARIABLES:
        # OpenMP allows a list, whose first number is that of the outermost threads.
        value = os.environ.get(variable, "").partition(",")[0].strip()
        if value.isdecimal() and int(value) > 0:
            return min(int(value), MOST_THREADS)
    return cores()


def run(
    job: Callable[[Call], Result],
    *,
    work: float = math.inf,
    n_jobs: object = None,
    names: Any = None,
    first_row: int = 0,
    title: str | None = None,
) -> Result:
    """Run a `job` of about so much `work`, with a progress bar if it has a `title`.

    Its errors call the columns by their `names`, and count rows from `first_row`.
    """
    is_instant = work < INSTANT and n_jobs is None
    call = Call(0 if is_instant else thread_count(n_jobs), names, first_row)
    # Only the main thread hears of Ctrl-C.
    if work < BRIEF or (
        title is None and threading.current_thread() is not threading.main_thread()
    ):
        return job(call)

    future: Future[Result] = Future()

    def settle() -> None:
        try:
            future.set_result(job(call))
        except BaseException as error:
            future.set_exception(error)

    # Python runs no signal handler while Rust has the thread, so the job gets one of its own.
    worker = threading.Thread(target=settle, name="hotelling", daemon=True)
    try:
        worker.start()
        if title is not None:
            show_progress(future, call, title)
        while wait([future], GLANCE).not_done:
            pass
    except BaseException:
        call.stop()
        wait([future], GRACE)
        raise
    return future.result()


def show_progress(future: Future[Any], call: Call, title: str) -> None:
    """Show the time, and the steps of an iteration, until the job is done."""
    from tqdm.auto import tqdm  # noqa: PLC0415

    with tqdm(desc=title, bar_format="{desc}: {elapsed}{postfix}") as bar:
        while True:
            is_done = not wait([future], GLANCE).not_done
            if progress := call.progress():
                step, residual, goal = progress
                bar.set_postfix_str(f"step {step}, residual {residual:.1e}, done at {goal:.0e}")
            bar.refresh()
            if is_done:
                return
