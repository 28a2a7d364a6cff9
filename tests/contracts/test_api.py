from uuid import uuid4

from drf_spectacular.drainage import GENERATOR_STATS
from jsonschema import Draft7Validator

from campaigns.core.models import Entry
from tests.api.routes import with_nulls
from tests.core.clients import Bot


def test_a_contract_from_the_roll_to_the_reveal(game, wolves, hawks, client):
    GENERATOR_STATS.reset()
    schema = client.get("/api/v1/schema/").json()
    assert not GENERATOR_STATS, "the schema was generated with warnings"

    def described(reply, method, route):
        shape = schema["paths"][f"/api/v1/{route}"][method]["responses"]["200"]["content"]["application/json"]["schema"]
        Draft7Validator({**shape, "components": with_nulls(schema["components"])}).validate(reply.json())
        assert reply.json().keys() <= schema["components"]["schemas"][shape["$ref"].split("/")[-1]]["properties"].keys()
        return reply.json()

    one, other, ids = Bot(game.player), Bot(game.rival), [str(wolves.force.pk), str(hawks.force.pk)]
    board, body = f"campaigns/{game.campaign.pk}/contracts/", {"size": "small", "forces": ids}
    made = described(one.post(board, body, key="make"), "post", "campaigns/{campaign_id}/contracts/")
    assert one.post(board, body, key="make").json() == made
    path = f"contracts/{made['id']}/"

    def seen(bot):
        answer = described(bot.get(path), "get", "contracts/{contract_id}/")
        return [answer[name] for name in ("attacker", "defender", "attacker_pay", "own_bid")]

    described(one.post(f"{path}passes/", {"force": ids[0]}), "post", "contracts/{contract_id}/passes/")
    one.post(f"{path}bids/", {"force": ids[0], "amount": made["max_bid"]})
    assert (seen(one), seen(other)) == ([None, None, None, made["max_bid"]], [None] * 4)
    last = {"force": ids[1], "amount": 0}
    answer = described(other.post(f"{path}bids/", last, key="bid"), "post", "contracts/{contract_id}/bids/")
    assert answer["entry"] == str(Entry.objects.first().pk)
    assert other.post(f"{path}bids/", last, key="bid").json() == answer
    assert other.post(f"{path}bids/", last).status_code == 409
    assert seen(other) == [ids[1], ids[0], 0, 0]
    listed = described(other.get(board), "get", "campaigns/{campaign_id}/contracts/")
    assert ([each["id"] for each in listed["results"]], listed["next"]) == ([made["id"]], None)


def test_rebidding_ends_with_the_tie(game, deal, wolves, hawks):
    def rebidding():
        return Bot(game.spectator).get(f"contracts/{deal.pk}/").json()["rebidding"]

    deal.bid(wolves, 100), deal.bid(hawks, 100)
    assert rebidding() is True
    deal.bid(wolves, 90), deal.bid(hawks, 80)
    assert rebidding() is False


def test_a_refusal_has_its_status_and_writes_nothing(game, deal, wolves):
    bot, force, entries = Bot(game.player), str(wolves.force.pk), Entry.objects.count()
    bids, board = f"contracts/{deal.pk}/bids/", f"campaigns/{game.campaign.pk}/contracts/"
    for amount in (None, "", -1, 1.5, True, 7_500_001, 10**30):
        assert bot.post(bids, {"force": force, "amount": amount}).status_code == 400, amount
    assert bot.post(bids, {"force": str(uuid4()), "amount": 1}).status_code == 400
    for body in ({"size": "huge", "forces": []}, {"size": "small"}, {"size": "small", "forces": [force]}, [1]):
        assert bot.post(board, body).status_code == 400, body
    for person, status in ((game.gm, 403), (game.rival, 403), (game.spectator, 403), (game.stranger, 404)):
        assert Bot(person).post(bids, {"force": force, "amount": 1}).status_code == status
    assert "only the players of Wolves" in Bot(game.rival).post(bids, {"force": force, "amount": 1}).json()["detail"]
    assert Bot(game.stranger).get(f"contracts/{deal.pk}/").status_code == 404
    assert Entry.objects.count() == entries
