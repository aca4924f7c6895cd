"""Passes jobs to the event loop, and runs slow ones away from it, side by side or in order."""

import logging
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from msgspec import Struct

from games.errors import BadInput, Illegal

log = logging.getLogger(__name__)

T = TypeVar("T")
PATIENCE_S = 5.0  # a disk that hangs must not keep the daemon from stopping


def log_fault(fault: Exception) -> None:
    """The kind and the place only: the message could quote a vote or a card."""
    place = "".join(traceback.format_tb(fault.__traceback__))
    log.error("recovered from %s\n%s", type(fault).__name__, place.rstrip())


class Job(Struct, frozen=True):
    run: Callable[[], Any]
    future: Future[Any]

    def outcome(self) -> Callable[[], None]:
        """Run it. The function returned settles the future, which may have to wait for the disk."""
        if not self.future.set_running_or_notify_cancel():
            return lambda: None
        try:
            return partial(self.future.set_result, self.run())
        except Exception as error:
            if not isinstance(error, Illegal | BadInput | OSError):
                log_fault(error)
            return partial(self.future.set_exception, error)


class Background(Executor):
    """Gives each job a thread that a stop need not wait for, since a radio or a disk can hang."""

    def __init__(self, threads: bool) -> None:
        """Without `threads` a job is done at once, which suits a test on a jumped clock."""
        self._threads = threads

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        job = Job(partial(fn, *args, **kwargs), Future())
        if self._threads:
            threading.Thread(target=lambda: job.outcome()(), name="background", daemon=True).start()
        else:
            job.outcome()()
        return job.future


class Jobs:
    """Any thread may use this. The daemon's loop takes from `queue`."""

    def __init__(self, background: Executor) -> None:
        self.background = background
        self.queue: SimpleQueue[Job] = SimpleQueue()
        self.stopped = False
        self.start_again = False  # once stopped, a new daemon is to read the data folder afresh

    def submit(self, run: Callable[..., T], *arguments: Any) -> Future[T]:
        """Run something on the loop. The future is settled once its changes are stored."""
        job = Job(partial(run, *arguments), Future())
        self.queue.put(job)
        return job.future

    def wake(self) -> None:
        """Have the loop take a turn, because something that it waits for has happened."""
        self.submit(lambda: None)

    def in_background(self, slow: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        """Run `slow` off the loop, and then hand its future to `then` on the loop."""
        self.background.submit(slow).add_done_callback(partial(self.submit, then))

    def stop(self, start_again: bool = False) -> None:
        def stop() -> None:
            self.stopped, self.start_again = True, start_again

        self.submit(stop)


class Worker:
    """Does slow jobs, in order, away from the event loop.

    Until it is started it does each job at once, which is how tests on a jumped clock use it.
    """

    def __init__(self, done: Callable[[], None]) -> None:
        self._done = done
        self._jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="worker", daemon=True)
        self._given = self._finished = 0
        self._others: list[Worker] = []

    @property
    def busy(self) -> bool:
        return self._finished < self._given

    def start(self) -> None:
        self._thread.start()
        for other in self._others:
            other.start()

    def another(self) -> "Worker":
        """A worker with a queue of its own, which has a thread whenever this one has."""
        self._others.append(other := Worker(self._done))
        if self._thread.is_alive():
            other.start()
        return other

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """As `do`, but the caller gets the job's result or exception."""
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)

        self.do(run)
        return future

    def do(self, job: Callable[[], object]) -> None:
        self._given += 1
        if self._thread.is_alive():
            self._jobs.put(job)
        else:
            self._run(job)

    def finish(self) -> None:
        if self._thread.is_alive():
            self._jobs.put(None)
            self._thread.join(PATIENCE_S)

    def _work(self) -> None:
        while job := self._jobs.get():
            self._run(job)

    def _run(self, job: Callable[[], object]) -> None:
        try:
            job()
        except Exception as fault:
            log_fault(fault)
        self._finished += 1
        self._done()
