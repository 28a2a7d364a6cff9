from types import SimpleNamespace

import pytest
from django.test import Client

from accounts.models import User
from campaigns.core.member_actions import accept_invitation, invite, remove_member
from campaigns.core.models import Entry, Force, Invitation, Member, Seat
from campaigns.core.selectors import journal, spending_by_player
from campaigns.roster.models import Unit
from campaigns.transfer.claims import renew_claim, withdraw_claim
from tests import play
from tests.cast import Person
from tests.contracts.deal import Company, Deal, company
from tests.core.clients import buy_sp, hidden, said
from tests.scenes import stage
from tests.transfer.moving import arrive, assert_moves_whole, claim_of, claimed, exported, twin


@pytest.fixture
def gm(game, shared_force):
    return stage("moved", lambda: arrive(game.gm.user, exported(game.gm)))


def test_a_link_gives_back_the_name_the_units_and_the_history_once(game, shared_force, gm):
    link, new = claim_of(gm, "partner").link, Person(game.stranger.user, gm.campaign)
    assert f"?next={link}" in Client().get(link).text
    assert new.client.get(gm.campaign.path).status_code == 404
    users, form = User.objects.count(), hidden(new.client.get(link))
    assert [new.client.post(link, form).url for _ in range(2)] == [gm.campaign.path] * 2

    force = twin(shared_force, gm)
    assert (new.member.name, new.member.role) == ("partner", "player")
    assert [unit.name for unit in Unit.objects.filter(owner=new.member)] == [play.LANCE[3]]
    assert new.member in [each.seat.member for each in spending_by_player(force)]
    assert [entry.kind for entry in journal(gm.campaign, member=new.member)] == ["member.claim", "member.join"]
    assert User.objects.count() == users - 1
    assert buy_sp(new, force).actor == "partner"
    assert game.rival.client.post(link).status_code == 404


def test_a_gm_replaces_a_link_that_got_out(game, gm):
    old = claim_of(gm, "player")
    renew_claim(gm.call(), claim=old)
    assert [game.stranger.client.get(each.link).status_code for each in (old, claim_of(gm, "player"))] == [404, 200]
    assert old.token not in "".join(str(entry.notes) + entry.summary for entry in Entry.objects.all())
    withdraw_claim(gm.call(), claim=(given_up := claim_of(gm, "rival")))
    assert game.stranger.client.get(given_up.link).status_code == 404
    assert [row["name"] for row in exported(gm)["tables"]["member"] if not row["present"]] == ["rival"]


def gm_only(gm):
    """A cast for the new campaign."""
    return SimpleNamespace(gm=gm, campaign=gm.campaign)


def invited(gm, user, **terms):
    invitation = Invitation.objects.get(pk=invite(gm.call(), role="player", **terms).answer["id"])
    accept_invitation((person := Person(user, gm.campaign)).call(), invitation=invitation)
    return person


def take(person, name):
    """Twice, as a double tap does. Gives the page that they read first."""
    page = person.client.get(link := claim_of(person, name).link)
    assert [person.client.post(link, hidden(page)).status_code for _ in range(2)] == [302, 302]
    return page.text


def people(campaign):
    return dict(Member.objects.filter(campaign=campaign, present=True).values_list("name", "role"))


def test_one_who_joined_by_an_invitation_claims_their_place_and_keeps_what_both_had(game, shared_force, gm):
    old = twin(shared_force, gm)
    new = invited(gm, game.stranger.user, force=old)
    own = company(gm_only(gm), new, "Larks", ["Wasp WSP-1A"]).force
    assert Seat.objects.get(force=old, member=new.member).cp > 0
    assert "the two become one" in take(new, "partner")

    assert people(gm.campaign) == {"gm": "gm", "partner": "player"}
    assert [seat.force for seat in Seat.objects.filter(member=new.member)] == [old, own]
    assert {unit.name for unit in Unit.objects.filter(owner=new.member)} == {play.LANCE[3], "Wasp WSP-1A"}
    assert not Seat.objects.filter(member__name="stranger").exists()
    assert [buy_sp(new, force).actor for force in (old, own)] == ["partner"] * 2
    assert_moves_whole(gm)
    play.take_back(gm, Entry.objects.filter(campaign=gm.campaign, kind="force.found").latest("number"))
    assert new.member.present


def test_a_player_who_imported_the_file_as_a_new_gm_claims_their_place_and_stays_a_gm(game, shared_force):
    host = arrive(game.stranger.user, exported(game.gm), as_exporter=False)
    assert "You stay a GM" in take(host, "player")
    assert people(host.campaign) == {"player": "gm"}
    assert Force.objects.get(seats__member=host.member) == twin(shared_force, host)


def test_one_who_imported_anothers_file_in_their_place_gives_that_back(game, shared_force):
    theirs = [entry.number for entry in journal(game.campaign, member=game.partner.member)]
    host = arrive(game.stranger.user, exported(game.partner))
    assert "you give that one up" in take(host, "rival")
    assert people(host.campaign) == {"rival": "gm"}
    assert not Seat.objects.filter(member=host.member).exists()

    partner = claimed(host, "partner").member
    assert (partner.role, Unit.objects.filter(owner=partner).count()) == ("player", 1)
    assert [entry.number for entry in journal(host.campaign, member=partner)][1:] == theirs


def test_a_claim_puts_nobody_on_both_sides_of_a_contract_and_undoes_no_removal(game, shared_force, gm):
    new = invited(gm, game.stranger.user)
    Deal(gm_only(gm), company(gm_only(gm), new, "Larks"), Company(gm, twin(shared_force, gm)))
    link, before = claim_of(gm, "player").link, people(gm.campaign)
    assert "nobody plays both sides" in said(new.client.post(link))
    assert people(gm.campaign) == before
    remove_member(gm.call(), member=new.member)
    assert "A GM removed you" in said(new.client.post(link))
