"""Does slow jobs, in order, away from the event loop."""

import threading
from collections.abc import Callable
from queue import SimpleQueue

from firmware_host.plumbing.faults import log_fault

Job = Callable[[], object]
PATIENCE_S = 5.0  # a disk that hangs must not keep the daemon from stopping


class Worker:
    """Until it is started it does each job at once, which is how tests on a jumped clock use it."""

    def __init__(self, done: Callable[[], None]) -> None:
        self._done = done
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="worker", daemon=True)
        self._given = self._finished = 0

    @property
    def busy(self) -> bool:
        return self._finished < self._given

    def start(self) -> None:
        self._thread.start()

    def do(self, job: Job) -> None:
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

    def _run(self, job: Job) -> None:
        try:
            job()
        except Exception as fault:
            log_fault(fault)
        self._finished += 1
        self._done()
