import pytest
from django.test import Client

from accounts.models import User
from campaigns.core.models import Entry
from campaigns.core.selectors import journal, spending_by_player
from campaigns.roster.models import Unit
from campaigns.transfer.claims import renew_claim, withdraw_claim
from tests import play
from tests.cast import Person
from tests.core.clients import buy_sp, hidden, said
from tests.scenes import stage
from tests.transfer.moving import arrive, claim_of, exported, twin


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


def test_an_account_holds_one_place_and_a_gm_replaces_a_link_that_got_out(game, gm):
    old = claim_of(gm, "player")
    reply = gm.client.post(old.link)
    assert (reply.status_code, "has a place in this campaign already" in said(reply)) == (400, True)
    renew_claim(gm.call(), claim=old)
    assert [game.stranger.client.get(each.link).status_code for each in (old, claim_of(gm, "player"))] == [404, 200]
    assert old.token not in "".join(str(entry.notes) + entry.summary for entry in Entry.objects.all())
    withdraw_claim(gm.call(), claim=(given_up := claim_of(gm, "rival")))
    assert game.stranger.client.get(given_up.link).status_code == 404
    assert [row["name"] for row in exported(gm)["tables"]["member"] if not row["present"]] == ["rival"]
