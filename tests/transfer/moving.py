"""Short ways to move a campaign, and to compare what arrives with what left."""

import json
from pathlib import Path

from django.apps import apps

from accounts.models import User
from campaigns.core.models import Campaign
from campaigns.transfer import writing
from campaigns.transfer.claims import claim_place
from campaigns.transfer.columns import ID
from campaigns.transfer.importing import import_campaign
from campaigns.transfer.models import Claim
from tests.cast import Person
from tests.scenes import rolled_back

FROZEN = Path(__file__).parent / "frozen"


def exported(person):
    return json.loads(writing.export(person.member))


def arrive(user, document, **options):
    """The importer, in the new campaign."""
    entry = import_campaign(user, json.dumps(document).encode(), **options)
    return Person(user, Campaign.objects.get(pk=entry.campaign_id))


def claim_of(gm, name):
    return Claim.objects.get(campaign=gm.campaign, member__name=name)


def claimed(gm, name):
    person = Person(User.objects.create_user(f"new-{name}-{User.objects.count()}"), gm.campaign)
    claim_place(person.call(), claim=claim_of(gm, name))
    return person


def twin(row, gm, *fields):
    """The row of the importer's campaign that agrees with this one in these fields."""
    return type(row).objects.get(campaign=gm.campaign, **{name: getattr(row, name) for name in fields or ["name"]})


def census():
    counted = (model for model in apps.get_models() if model._meta.app_label in ("accounts", "campaigns"))
    return {model.__name__: model._base_manager.count() for model in counted}


def _by_place(document, lengths):
    """The tables, with each id replaced by its row's place."""
    tables = {"campaign": [document["campaign"]], "site_designs": document["site_designs"], **document["tables"]}
    tables = {name: tables[name][:length] for name, length in lengths.items()}
    places = {row["id"]: f"{name} {n}" for name, rows in tables.items() for n, row in enumerate(rows) if "id" in row}
    return json.loads(ID.sub(lambda found: places.get(found[0], "elsewhere"), json.dumps(tables)))


def assert_whole(left, gm):
    """Exported again, it has every row and value that it came with, and only the import's own entry besides."""
    again = exported(gm)
    lengths = {name: len(rows) for name, rows in left["tables"].items()}
    grown = {name: len(again["tables"][name]) - length for name, length in lengths.items()}
    assert {name: more for name, more in grown.items() if more and name != "touch"} == {"entry": 1}, grown
    lengths |= {"campaign": 1, "site_designs": len(left["site_designs"])}
    before, after = _by_place(left, lengths), _by_place(again, lengths)
    for name in before.keys() - {"site_designs"}:
        for old, new in zip(before[name], after[name], strict=True):
            assert {column: new[column] for column in old} == old, (name, old, new)
    assert not set(ID.findall(json.dumps(left["tables"]))) & set(ID.findall(json.dumps(again["tables"]))) - {
        design["id"] for design in again["site_designs"]
    }


def assert_moves_whole(gm, *others):
    """The GM's export imports and compares equal, and the others' import. The database is left as it was."""
    with rolled_back():
        assert_whole(left := exported(gm), arrive(gm.user, left))
        for person in others:
            arrive(person.user, exported(person))
