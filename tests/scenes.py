"""The scenes that most tests start from. Each is copied only onto the very database that it was first played on."""

from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from campaigns.catalogue.models import Design
from campaigns.catalogue.starter import install_starter_designs
from campaigns.core.models import Campaign
from tests.cast import Cast
from tests.copies import played_once
from tests.site.world import World


def _so_far():
    """Tells one database from another: ids are random, and every change to a campaign advances its counter."""
    campaigns, users = Campaign.objects.values_list("pk", "counter"), User.objects.values_list("pk", flat=True)
    return frozenset(campaigns), frozenset(users), Design.objects.order_by("pk").values_list("pk").first()


def stage(name, play):
    """As `play()`, but quick from the second time that this name is asked for at this point."""
    return played_once((name, _so_far()), play)


def stage_cast(**settings):
    return stage(("cast", *settings.items()), lambda: Cast(**settings))


def stage_designs():
    stage("designs", install_starter_designs)


def stage_world():
    return stage("world", World)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
