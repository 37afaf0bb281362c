"""Clocks, memory gauges and tables for the benchmarks."""

import gc
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import psutil


def timed(job: Callable[[], Any], repeats: int = 7, patience: float = 3) -> tuple[float, Any]:
    """The least CPU seconds of up to `repeats` runs, and the result. Slow jobs run fewer times."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < patience:
        gc.collect()
        started = time.process_time()
        result = job()
        times.append(time.process_time() - started)
    return min(times), result


def allocated(job: Callable[[], Any]) -> float:
    """The most megabytes that the job holds at once."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def in_new_process(*arguments: str) -> tuple[float, float]:
    """Wall seconds and peak resident megabytes of `python ARGUMENTS`, start-up included.

    Memory is read a hundred times a second.
    """
    started = time.perf_counter()
    peak = 0
    process = psutil.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):  # it may end while we look
            # On Windows, an environment's python only launches the real one.
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(f"python {' '.join(arguments)} failed")
    return time.perf_counter() - started, peak / 1e6


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1e3:,.{1 if seconds < 0.01 else 0}f}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """A Markdown table, printed as its rows arrive."""
    print("|", " | ".join(header), "|")
    print("| --- |" + " ---: |" * (len(header) - 1))
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
