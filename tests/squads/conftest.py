from types import SimpleNamespace

import pytest
from django.db import transaction

from campaigns.catalogue.starter import install_starter_designs
from campaigns.squads.audit import faults
from tests import play
from tests.cast import Cast
from tests.squads.fights import form, start


@pytest.fixture(scope="module")
def _field(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        install_starter_designs()
        cast = Cast()
        force = play.field_force(cast, cast.player, units=("Wasp WSP-1A", "Foot Platoon (Rifle)"))
        platoon, battle = play.unit(force, "Foot"), play.engage(cast, force)
        ours, theirs = form(cast.player, "Ours", "rifle", platoon), form(cast.rival, "Theirs", "militia")
        fight = start(cast.player, ours, theirs)
        for person in (cast.gm, cast.player, cast.rival, cast.spectator):
            assert person.client
        rows = {"force": force, "platoon": platoon, "battle": battle, "ours": ours, "theirs": theirs, "fight": fight}
        yield SimpleNamespace(**vars(cast), **rows, cast=cast)
        transaction.set_rollback(True)


@pytest.fixture
def t(_field, db):
    """A firefight in a battle: the player's squad is drawn from their platoon, and the rival's has no force."""
    yield _field
    assert list(faults(_field.campaign)) == []
