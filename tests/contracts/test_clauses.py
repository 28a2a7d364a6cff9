import re
from hashlib import sha256

import pytest

from campaigns.contracts.clauses import reveal_hexes
from campaigns.contracts.hexes import occupants
from campaigns.contracts.selectors import contracts_seen
from rules.refusal import Refusal
from tests.contracts.deal import OPEN_ENGAGEMENT, Deal
from tests.core.clients import submit
from tests.site.reading import PageReader


def public(deal):
    return contracts_seen(deal.cast.spectator.member, [deal.contract])[0]


def test_clauses_keep_to_the_role_the_points_and_their_choices(deal, wolves, hawks):
    deal.reach("clauses")
    for who, spent, more, said in (
        (wolves, {"minefields": 1}, {}, "Only the defender"),
        (wolves, {"artillery": 2, "salvage_rights": 2}, {}, "spends 4 points"),
        (hawks, {"salvage_rights": 4}, {}, "cannot pass 100%"),
        (hawks, {"minefields": 1}, {}, "from 1 to 8"),
        (hawks, {"minefields": 1}, {"hexes": {"minefields": "0101 0101"}}, "different hexes"),
        (hawks, {"minefields": 1}, {"hexes": {"minefields": " ".join(f"010{n}" for n in range(1, 10))}}, "1 to 8"),
        (hawks, {"minefields": 1}, {"hexes": {"minefields": "here"}}, "not a hex"),
        (hawks, {"weapons_emplacement": 1}, {}, "weapons"),
        (hawks, {"weapons_emplacement": 2}, {"weapon": "lrm"}, "second point"),
    ):
        with pytest.raises(Refusal, match=said):
            deal.sign(who, spent, **more)


def test_time_limits_net_out_and_recon_cancels_a_jammer(deal, wolves, hawks):
    deal.reach("clauses")
    deal.sign(wolves, {"time_limit": 2, "recon": 1}), deal.sign(hawks, {"time_limit": 1, "comms_jammer": 1})
    seen = public(deal)
    assert seen.turns == 13
    assert [taken.key for side in seen.sides for taken in side.clauses if taken.canceled] == ["recon", "comms_jammer"]


def test_the_form_offers_what_the_side_may_take_and_remembers_it(game, wolves, hawks):
    deal = Deal(game, wolves, hawks, mission=OPEN_ENGAGEMENT)
    deal.reach("clauses")
    offered = set(PageReader(game.player.client.get(deal.path("clauses", wolves)).text).names)
    assert offered & {"fog_of_war", "minefields", "time_limit", "orbital_bombardment"} == {"fog_of_war"}
    path, chosen = deal.path("clauses", hawks), {"minefields": "1", "weapons_emplacement": "2", "weapon": "srm"}
    assert submit(game.rival, path, **chosen).status_code == 400
    chosen |= {"upgrade": "gunner", "minefields-hexes": "0507, B0608"}
    assert submit(game.rival, path, **chosen | {"hidden_units-1": "left over"}).status_code == 302
    values = PageReader(game.rival.client.get(path).text).values
    assert {name: values[name][0] for name in chosen} == chosen


def test_hidden_units_are_sealed_with_their_hexes_and_weigh_100_tons_at_most(game, deal, wolves, hawks):
    deal.reach("clauses")
    for hidden, said in (
        ({}, "one at least"),
        ({5: "0101"}, "each of your units"),
        ({1: "0101 0202"}, "not a hex"),
        (dict.fromkeys((1, 2, 3, 4), "0101"), "hides 235 tons, and the clause allows 100"),
    ):
        with pytest.raises(Refusal, match=said):
            deal.sign(hawks, {"hidden_units": 1}, hidden=hidden)
    path, chosen = deal.path("clauses", hawks), {"hidden_units": "1", "hidden_units-2": "B0608"}
    assert submit(game.rival, path, **chosen).status_code == 302
    values = PageReader(game.rival.client.get(path).text).values
    assert {name: values[name][0] for name in chosen} == chosen
    deal.sign(wolves)
    assert public(deal).sides[1].clauses[0].secret.held == {}
    entry, side = deal.act(reveal_hexes, hawks, clause="hidden_units"), public(deal).sides[1]
    assert side.clauses[0].secret.text.endswith(" B0608 #2")
    assert entry.summary == f"Hawks revealed its Hidden Units: B0608 (#2 {side.units[1]['name']})"


def test_a_seal_that_names_no_units_still_gives_its_hexes():
    assert occupants("0123abcd 0507, B0608", [{"name": "Wasp"}]) == {"0507": "", "B0608": ""}
    assert occupants("0123abcd 0507 #1, 0507 #2", [{"name": "Wasp"}] * 2) == {"0507": "#1 Wasp and #2 Wasp"}


def test_revealed_hexes_hash_to_the_seal_that_was_recorded_before_the_battle(deal, wolves, hawks):
    deal.reach("clauses")
    deal.sign(hawks, {"minefields": 1, "hidden_units": 1}, hexes={"minefields": "b0507;0608"}, hidden={1: "1111"})
    signed = deal.sign(wolves)
    deal.act(reveal_hexes, hawks, clause="minefields")
    assert [taken.secret.hexes for taken in public(deal).sides[1].clauses] == ["", "B0507, 0608"]
    with pytest.raises(Refusal, match="no such hexes"):
        deal.act(reveal_hexes, hawks, clause="minefields")
    deal.settle()
    proofs = {sha256(taken.secret.text.encode()).hexdigest() for taken in public(deal).sides[1].clauses}
    assert proofs == set(re.findall("[0-9a-f]{64}", " ".join(signed.notes)))
    assert len(proofs) == 2
