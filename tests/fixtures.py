"""Forces at the stages that tests start from, and the guard on the write path."""

import re
import sys
import threading

import pytest
from django.db import connection
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from campaigns.catalogue.starter import install_starter_designs
from campaigns.core.models import Campaign
from campaigns.hub.audit import faults_in
from tests import play

WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "campaigns_(\w+)"')
# Drafts are not journaled, and the site's designs belong to no campaign.
WRITERS = {
    "draft": ("campaigns.battles.drafts",),
    "design": ("campaigns.core.operation", "campaigns.catalogue.starter", "campaigns.catalogue.importing"),
}


def _only_through_operations(execute, sql, params, many, context):
    if written := WRITE.match(sql):
        frame = sys._getframe(1)
        while frame and not frame.f_globals["__name__"].startswith(("campaigns.", "accounts.", "warchest.", "tests.")):
            frame = frame.f_back
        module = frame.f_globals["__name__"] if frame else "tests."
        allowed = WRITERS.get(written[1], ("campaigns.core.operation",))
        assert module in allowed or module.startswith("tests."), f"{module} wrote outside an operation: {sql[:80]}"
    return execute(sql, params, many, context)


@receiver(connection_created)
def _guard_other_threads(connection, **signal):
    """The live server and the races use connections of their own."""
    if threading.current_thread() is not threading.main_thread() and not connection.execute_wrappers:
        connection.execute_wrappers.append(_only_through_operations)


@pytest.fixture(autouse=True)
def _one_way_to_write():
    """Fails any test in which the product writes campaign data other than through an operation."""
    with connection.execute_wrapper(_only_through_operations):
        yield


@pytest.fixture
def game(cast):
    """The cast, with the starter designs. The audit must hold when the test ends."""
    install_starter_designs()
    yield cast
    assert [fault for campaign in Campaign.objects.all() for fault in faults_in(campaign)] == []


@pytest.fixture
def force(game):
    """The player's accepted lance: 1,000 WP, 39 FP, and half an SP for each WP."""
    return play.field_force(game, game.player)


@pytest.fixture
def shared_force(game, force):
    """The same, with the partner in it. The Wolverine and its pilot are the partner's."""
    return play.share(game, force)
