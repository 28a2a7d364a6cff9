import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaigns.battles.models import Battle
from campaigns.contracts.models import Contract, Party
from campaigns.core.audit import faults_in
from campaigns.core.models import Approval, Campaign, Entry, Force
from campaigns.market.models import Search
from campaigns.strategic.models import StrategicGame
from tests.scenes import stage

pytestmark = pytest.mark.django_db


def run(*arguments):
    printed = StringIO()
    call_command("demo", "--json", *arguments, stdout=printed)
    return json.loads(printed.getvalue())


def usual_demo():
    return stage("demo", run)


@pytest.mark.parametrize("scale", [1, 2])
def test_the_demo_has_its_stated_size_and_something_waiting_everywhere(scale):
    demo = usual_demo() if scale == 1 else run("--scale", str(scale))
    campaign = Campaign.objects.get(pk=demo["campaign"]["id"])
    assert [force.units.count() for force in Force.objects.all()] == [12 * scale] * 6
    assert Battle.objects.count() == 10 * scale + 3
    assert set(Battle.objects.values_list("status", flat=True)) == {"settled", "fighting", "filed"}
    waiting = set(Approval.objects.filter(status="waiting").values_list("kind", flat=True))
    assert waiting == {"market.roll", "roster.refit"}
    assert Search.objects.filter(status="offered").exists()
    assert Force.objects.filter(debt__gt=0).count() == 1
    assert list(Contract.objects.values_list("stage", flat=True)) == ["bidding", "settled"]
    war = StrategicGame.objects.get().unsealed()
    assert (war.number, war.stage, all(war.scores)) == (2, "reveal", True)
    assert min(len(war.army(side)) for side in (0, 1)) >= 7 * scale
    assert faults_in(campaign) == []


def test_the_league_is_a_second_campaign_for_the_same_people():
    demo = run("--league")
    league = Campaign.objects.get(economy="fortune")
    assert demo["campaign"]["id"] != str(league.pk)
    assert list(Contract.objects.filter(campaign=league).values_list("stage", flat=True)) == [
        "bidding",
        *["settled"] * 2,
    ]
    assert faults_in(league) == []


def test_a_newcomer_can_sign_in_as_either_of_the_first_players_and_try_anything(client):
    demo = usual_demo()
    gm, *players = demo["users"]
    assert (gm["role"], gm["forces"]) == ("gm", [])
    assert players[0]["forces"] != players[1]["forces"]
    for player in players[:2]:
        force = Force.objects.get(pk=player["forces"][0])
        assert force.wp >= 300
        assert (force.debt, force.battles.filter(status__in=Battle.OPEN).count()) == (0, 0)
        assert not force.contracted
        assert not Party.objects.filter(force=force).exists()
        client.logout()
        client.post("/accounts/login/", {"login": player["username"], "password": player["password"]})
        assert "Choose the next track" in client.get(demo["campaign"]["path"]).text
        forces = client.get(
            f"/api/v1/campaigns/{demo['campaign']['id']}/forces/",
            headers={"Authorization": f"Bearer {player['token']}"},
        )
        assert len(forces.json()["results"]) == 6


def test_each_run_makes_new_users_and_plays_the_same_game():
    first, second = usual_demo(), run()
    for field in ("username", "password", "token"):
        assert not {user[field] for user in first["users"]} & {user[field] for user in second["users"]}

    def story(demo):
        forces = Force.objects.filter(campaign=demo["campaign"]["id"])
        kinds = list(Entry.objects.filter(campaign=demo["campaign"]["id"]).values_list("kind", flat=True))
        return kinds, [(force.wp, force.sp, list(force.units.values_list("name", "damage"))) for force in forces]

    assert story(first) == story(second)


@pytest.mark.parametrize("scale", ["0", "1000"])
def test_a_scale_out_of_range_is_refused(scale):
    with pytest.raises(CommandError, match="--scale is from 1 to 24"):
        run("--scale", scale)
    assert not Campaign.objects.exists()
