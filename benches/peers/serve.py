"""Runs Python peers for benches/src/python.rs, one after another, and talks in lines of JSON.

An object names the next peer and its inputs, and a number asks it for a turn of so many seconds.

A peer is a function in a module of this folder. It takes the job's inputs by keyword, and returns
its name, the job to time, and a function that reads the answer off the job's result: numbers, or
a text that says how it is wrong. A job that runs in another process times itself, and returns a
`Timed`. A peer whose imports fail is left out.
"""

import importlib
import json
import statistics
import sys
import time
from pathlib import Path

import numpy as np

from support import Timed, versions

# The threads of a BLAS go on spinning after a call, and would slow the next contender. So a reply
# waits for a nap of this length in which they take no time, or else for so many naps.
NAP_SECONDS, MOST_NAPS = 0.005, 60


def peak_memory():
    line = next(
        line
        for line in Path("/proc/self/status").read_text().splitlines()
        if line.startswith("VmHWM")
    )
    return 1024 * int(line.split()[1])


def timed(job):
    start = time.perf_counter()
    result = job()
    return result if isinstance(result, Timed) else Timed(time.perf_counter() - start, result)


def first_run(job):
    """The timed result, and how far it raised the resident memory, where Linux says."""
    if sys.platform != "linux":
        return timed(job), None
    Path("/proc/self/clear_refs").write_text("5")
    before = peak_memory()
    start, result = time.perf_counter(), job()
    if isinstance(result, Timed):
        return result, None
    return Timed(time.perf_counter() - start, result), peak_memory() - before


def median_seconds(job, turn_seconds):
    times, start = [], time.perf_counter()
    while not times or time.perf_counter() - start < turn_seconds:
        times.append(timed(job).seconds)
    return statistics.median(times)


def reply(value):
    for _ in range(MOST_NAPS):
        before = time.process_time()
        time.sleep(NAP_SECONDS)
        if time.process_time() - before < NAP_SECONDS / 10:
            break
    print(json.dumps(value), file=sys.__stdout__, flush=True)


def enter(request):
    """Replies with the peer's first run, and returns its job."""
    arrays = {
        name: np.fromfile(a["path"], a["dtype"]).reshape(a["shape"])
        for name, a in request["arrays"].items()
    }
    module, function = request["function"].split(".")
    try:
        name, job, answer = getattr(importlib.import_module(module), function)(
            **arrays, **request["values"]
        )
    except ImportError as error:
        print(f"Skipped {request['function']} in {sys.executable}: {error}", file=sys.stderr)
        return reply(None)
    if name in request["taken"]:
        return reply(None)
    (seconds, result), peak = first_run(job)
    found = answer(result)
    del result
    verdict = (
        {"answer": [], "fault": found}
        if isinstance(found, str)
        else {"answer": np.asarray(found, dtype=float).tolist()}
    )
    reply({"name": name, "seconds": seconds, "bytes": peak, "versions": versions(), **verdict})
    return job


def main():
    job = None
    for request in map(json.loads, sys.stdin):
        if isinstance(request, dict):
            job = None  # The last peer's arrays go before the next one's come.
            job = enter(request)
        else:
            reply(median_seconds(job, request))


if __name__ == "__main__":
    sys.stdout = sys.stderr
    main()
