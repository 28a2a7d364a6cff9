"""A database from a later version may hold a house rule that this one does not have."""

import pytest
from django.core.management import CommandError, call_command

from campaigns.catalogue.starter import install_starter_designs
from campaigns.core.models import Campaign, Force
from tests import play
from tests.cast import Cast

NAMED = "does not know the house rule market.gone"


@pytest.fixture
def later(cast):
    install_starter_designs()
    play.field_force(cast, cast.player)
    Campaign.objects.filter(pk=cast.campaign.pk).update(house_rules={"market.gone": "3"})
    cast.player.client.raise_request_exception = False
    return cast


def test_a_page_names_it_and_shows_no_default_in_its_place(later):
    force = Force.objects.get(campaign=later.campaign)
    for path in (later.campaign.path, force.path, later.campaign.url("rules"), later.campaign.url("calculators")):
        reply = later.player.client.get(path)
        assert (reply.status_code, NAMED in reply.text) == (500, True), path
    assert later.player.client.get("/").status_code in (200, 302)


def test_the_audit_names_it_and_goes_on_to_the_next_campaign(later, capsys, monkeypatch):
    monkeypatch.setattr("campaigns.management.commands.audit.prepare", lambda create: None)
    Campaign.objects.filter(pk=Cast(prefix="other-").campaign.pk).update(last_entry=99)
    with pytest.raises(CommandError, match="2 campaigns"):
        call_command("audit")
    first, *_, last = capsys.readouterr().out.splitlines()
    assert NAMED in first
    assert "should hold 99" in last
