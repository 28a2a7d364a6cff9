import pytest
from django.db import transaction

from tests.cast import Person
from tests.hub.table import Seat
from tests.hub.world import World


@pytest.fixture
def sit(live_server, new_context):
    def sit(person, path, **options):
        seat = Seat(new_context, person.user.username, base_url=live_server.url, **options)
        cookie = {"name": "sessionid", "value": person.client.cookies["sessionid"].value, "url": live_server.url}
        seat.page.context.add_cookies([cookie])
        seat.page.goto(path)
        return seat

    return sit


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """Built once for a module. Each test's own changes are rolled back as usual."""
    with django_db_blocker.unblock(), transaction.atomic():
        world = World()
        for person in vars(world.cast).values():
            if isinstance(person, Person):
                person.client.get("/")
        yield world
        transaction.set_rollback(True)
