import pytest

from accounts.watchers import WATCHERS
from rules.refusal import Refusal
from tests.accounts.people import make_user


class Watcher:
    """Notes what it is told, and refuses with `objection` if it has one."""

    def __init__(self):
        self.heard = []
        self.objection = None

    def hear(self, *event):
        self.heard.append(event)
        if self.objection:
            raise Refusal(self.objection)

    def reset_issued(self, user, *, by):
        self.hear("reset", user.username, by.username)

    def closing(self, user):
        self.hear("closing", user.username)


@pytest.fixture
def watcher():
    watcher = Watcher()
    WATCHERS.append(watcher)
    yield watcher
    WATCHERS.remove(watcher)


@pytest.fixture
def kai(db):
    return make_user("kai", email="kai@example.org")


@pytest.fixture
def owner(db):
    return make_user("natasha", is_owner=True)
