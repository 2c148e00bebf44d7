"""Shares out a task for each bag, among this machine's cores or a Dask cluster."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import TypeVar

from claimcheck.model.errors import InputError, Problem

Answer = TypeVar("Answer")
Answers = Iterator[tuple[Path, Answer | None]]


def each(
    task: Callable[[Path], Answer], bags: Sequence[Path], *, jobs: int | None, scheduler: str | None
) -> Answers[Answer]:
    """Each bag's answer as it comes, or None if the process died on it."""
    if scheduler:
        return _on_cluster(task, bags, scheduler)
    if len(bags) == 1 or jobs == 1:
        return ((bag, task(bag)) for bag in bags)
    return _on_cores(task, bags, jobs)


def _on_cores(
    task: Callable[[Path], Answer], bags: Sequence[Path], jobs: int | None
) -> Answers[Answer]:
    """A process that dies takes its pool with it, so the first suspect is then tried alone."""
    waiting = list(bags)
    while waiting:
        done = set()
        for bag, answer in _in_pool(task, waiting, jobs):
            done.add(bag)
            yield bag, answer
        if waiting := [bag for bag in waiting if bag not in done]:
            suspect = waiting.pop(0)
            yield suspect, dict(_in_pool(task, [suspect], 1)).get(suspect)


def _in_pool(
    task: Callable[[Path], Answer], bags: Sequence[Path], jobs: int | None
) -> Answers[Answer]:
    # A new process must not import from the current folder, which may be someone's casefile.
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield from _answers(pool, task, bags, BrokenProcessPool)
    except BrokenProcessPool:
        return
    finally:
        pool.shutdown(cancel_futures=True)


def _on_cluster(
    task: Callable[[Path], Answer], bags: Sequence[Path], scheduler: str
) -> Answers[Answer]:
    try:
        from distributed import Client
    except ImportError:
        remedy = 'Install claimcheck with its extra, as in pip install "claimcheck[dask]".'
        raise InputError(Problem("--scheduler needs Dask, which is missing.", remedy)) from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        remedy = "Give a running scheduler's address, such as tcp://127.0.0.1:8786."
        raise InputError(Problem("no Dask scheduler answers.", remedy, place=scheduler)) from None
    with client:
        # A pure task's answer would be remembered, though the files may have changed since.
        answers = dict.fromkeys(bags)
        for bag, answer in _answers(client.get_executor(pure=False), task, bags, Exception):
            del answers[bag]
            yield bag, answer
        yield from answers.items()


def _answers(
    pool: Executor, task: Callable[[Path], Answer], bags: Sequence[Path], death: type[Exception]
) -> Answers[Answer]:
    futures = {pool.submit(task, bag): bag for bag in bags}
    for future in as_completed(futures):
        if not isinstance(future.exception(), death):
            yield futures[future], future.result()
