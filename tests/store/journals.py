"""The journal alone, with no box round it."""

from contextlib import closing, contextmanager

from firmware_host.plumbing.jobs import Worker
from firmware_host.store.journal import Journal
from games.butt_hurt.rules import ButtHurt
from games.crappy_birthday.rules import CrappyBirthday
from games.new_butt.rules import NewButt

RULES = {rules.ID: rules for rules in (ButtHurt, CrappyBirthday, NewButt)}


@contextmanager
def opened(folder):
    with closing(Journal(folder, Worker(lambda: None), RULES)) as journal:
        yield journal


def keep(journal, *games):
    """Each in a write of its own."""
    for saved in games:
        journal.save(saved)
        journal.commit(0)
    assert journal.saving
