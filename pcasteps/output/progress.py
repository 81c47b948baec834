"""Long runs: a progress bar, and sharing the work between processor cores."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from pcasteps.messages import Message

T = TypeVar("T")
R = TypeVar("R")

FEW, DELAY = 50, 1  # fewer items are done at once; the bar appears after this many seconds
MOST_CORES, CHUNK = 4, 10

_task: list[Any] = []  # in a forked process: the work, and the items


class Progress(NamedTuple):
    """`cores` above 1 forks the process, which is safe only on Linux and with no other threads."""

    progress: bool = False
    cores: int = 1

    def counted(self, items: Iterable[T], count: int, doing: Message) -> Iterable[T]:
        if not self.progress or count < FEW:
            return items
        from tqdm import tqdm

        tqdm.monitor_interval = 0  # or it starts a thread
        bar: Iterable[T] = tqdm(items, str(doing), count, unit="", delay=DELAY, leave=False)
        return bar

    def mapped(
        self, work: Callable[[T], R], items: Sequence[T], doing: Message, warm_up: int = 1
    ) -> Iterable[R]:
        """`work` done on each item, in order. The forks start with whatever the first few load."""
        is_shared = self.cores > 1 and len(items) >= FEW and sys.platform == "linux"
        done = _shared(work, items, self.cores, warm_up) if is_shared else map(work, items)
        return self.counted(done, len(items), doing)


def for_a_command() -> dict[str, Any]:
    """The keywords of a command, which has its process to itself."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    return {"progress": sys.stderr.isatty(), "cores": min(cores, MOST_CORES)}


def _shared(work: Callable[[T], R], items: Sequence[T], cores: int, warm_up: int) -> Iterator[R]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    yield from map(work, items[:warm_up])
    if "typst" in sys.modules:  # it has threads, and a fork would wait for them for ever
        yield from map(work, items[warm_up:])
        return
    pool = ProcessPoolExecutor(cores, get_context("fork"), _begin, (work, items))
    try:
        yield from pool.map(_do, range(warm_up, len(items)), chunksize=CHUNK)
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(work: Callable[[T], Any], items: Sequence[T]) -> None:
    """Ctrl-C is for the parent to handle, and a fork must not outlive a parent that is killed."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    _task[:] = work, items
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow_parent, daemon=True).start()


def _do(index: int) -> Any:
    work, items = _task
    return work(items[index])
