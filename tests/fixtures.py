"""Forces at the stages that tests start from, and the guard on the write path."""

import re
import sys
import threading

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from campaigns.battles.models import Draft
from campaigns.core.audit import faults_in
from campaigns.core.models import Campaign, Entry, Journaled, Line, Roll, Touch
from tests import play
from tests.scenes import stage, stage_designs, stage_world

WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "(campaigns_\w+)"')
WHOLE_CAMPAIGNS = ("campaigns.transfer.importing", "campaigns.transfer.deleting")


def _writers(model):
    """The modules that may write the model, by how their names start. What is not journaled is its feature's own."""
    if model is Draft:
        return ("campaigns.battles.drafts", *WHOLE_CAMPAIGNS)
    if not issubclass(model, (Journaled, Entry, Line, Roll, Touch)):
        return ("",)
    # The site's designs and tables belong to no campaign.
    site_wide = model.__module__.startswith("campaigns.catalogue.")
    others = {Entry: ["campaigns.transfer.claims"], Campaign: ["campaigns.core.locking"]}.get(model, [])
    return ("campaigns.core.operation", *WHOLE_CAMPAIGNS, *others, *(["campaigns.catalogue."] if site_wide else []))


WRITERS = {model._meta.db_table: _writers(model) for model in apps.get_app_config("campaigns").get_models()}


def _only_through_operations(execute, sql, params, many, context):
    if written := WRITE.match(sql):
        frame = sys._getframe(1)
        while frame and not frame.f_globals["__name__"].startswith(("campaigns.", "accounts.", "warchest.", "tests.")):
            frame = frame.f_back
        module = frame.f_globals["__name__"] if frame else "tests."
        allowed = WRITERS.get(written[1], ("campaigns.core.operation",))
        assert module.startswith((*allowed, "tests.")), f"{module} wrote outside an operation: {sql[:80]}"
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
    stage_designs()
    yield cast
    assert [fault for campaign in Campaign.objects.all() for fault in faults_in(campaign)] == []


@pytest.fixture
def force(game):
    """The player's accepted lance: 1,000 WP, 39 FP, and half an SP for each WP."""
    return stage("force", lambda: play.field_force(game, game.player))


@pytest.fixture
def shared_force(game, force):
    """The same, with the partner in it. The Wolverine and its pilot are the partner's."""
    return stage("shared", lambda: play.share(game, force))


@pytest.fixture
def sit(live_server, new_context):
    from tests.site.table import Seat

    def sit(person, path, **options):
        seat = Seat(new_context, person.user.username, base_url=live_server.url, **options)
        cookie = {"name": "sessionid", "value": person.client.cookies["sessionid"].value, "url": live_server.url}
        seat.page.context.add_cookies([cookie])
        seat.page.goto(path)
        return seat

    return sit


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """Set up once for a module. Each test's own changes are rolled back as usual."""
    with django_db_blocker.unblock(), transaction.atomic():
        world = stage_world()
        world.cast.sign_in()
        yield world
        transaction.set_rollback(True)
