"""Sharing work among the processor's cores: this process does one share, and starts the others."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")
Share = TypeVar("Share")


def count_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_shares(
    work: Callable[[Share], Iterable[T]],
    shares: Sequence[Share],
    watch: Callable[[Iterable[T]], Iterable[T]],
) -> list[T]:
    """All that `work` yields for the shares. `watch` sees the first share, to show the progress."""
    if len(shares) == 1:
        return list(watch(work(shares[0])))
    from multiprocessing import Pipe, Process  # a small table need not wait for this import

    workers = []
    try:
        for share in shares[1:]:
            receiver, sender = Pipe(duplex=False)
            worker = Process(target=work_and_send, args=(work, share, sender), daemon=True)
            worker.start()
            sender.close()
            workers.append((worker, receiver, share))
        results = list(watch(work(shares[0])))
        for _, receiver, share in workers:
            try:
                results += receiver.recv()
            except (EOFError, OSError):  # the worker failed. An error will now be raised here
                results += work(share)
        return results
    finally:
        for worker, receiver, _ in workers:
            worker.terminate()
            worker.join()
            receiver.close()


def work_and_send(work: Callable[[Share], Iterable[T]], share: Share, sender: Any) -> None:
    """A worker prints nothing. Its parent reports errors, and stops it after Ctrl-C."""
    from multiprocessing import parent_process

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent, results = parent_process(), []
    with suppress(Exception):
        for result in work(share):
            if parent and not parent.is_alive():
                return
            results.append(result)
        sender.send(results)
