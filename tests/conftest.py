import logging
import os

import pytest

from firmware_host.plumbing import faults
from tests.browser import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every tool, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("TABLEPOP_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report


class Swallowed(logging.Handler):
    """The daemon, its threads and the web server outlive an exception, and only log it."""

    def __init__(self):
        super().__init__()
        self.seen = []

    def emit(self, entry):
        if entry.name == faults.log.name or entry.exc_info:
            self.seen.append(self.format(entry))


SWALLOWED = Swallowed()
logging.getLogger().addHandler(SWALLOWED)


def _look_for_swallowed(item):
    try:
        result = yield
    finally:
        seen, SWALLOWED.seen = SWALLOWED.seen, []
    if seen and not item.get_closest_marker("faults"):
        pytest.fail(f"an exception was swallowed: {seen[0]}", pytrace=False)
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    return (yield from _look_for_swallowed(item))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    return (yield from _look_for_swallowed(item))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item):
    return (yield from _look_for_swallowed(item))
