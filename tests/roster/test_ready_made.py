import pytest

from campaigns.core.force_actions import seat_player
from campaigns.core.models import Approval
from campaigns.roster.ready_made import take_ready_made
from rules.refusal import Refusal
from tests import play
from tests.cast import Cast
from tests.roster.building import found
from tests.site.reading import html_of

OFFER = "Take a ready-made lance"


def weights(force):
    return [unit.spec.weight_class for unit in force.units.all()]


def test_it_is_planned_rolled_and_sent_to_the_gm(game):
    force = found(game.player)
    assert OFFER in html_of(game.player.client.get(force.url("build")))
    entry = take_ready_made(game.player.call(), force=force)
    assert sorted(weights(force)) == ["heavy", "medium", "medium", "medium"]
    assert (force.seats.get().cp, entry.rolls.count(), play.waiting(force).kind) == (0, 4, "force.accept")
    assert OFFER not in html_of(game.player.client.get(force.url("build")))
    with pytest.raises(Refusal, match="GM"):
        play.take_back(game.player, entry)


def test_the_force_stays_open_until_a_partner_has_built_too(game):
    force = found(game.player)
    seat_player(game.gm.call(), force=force, member=game.partner.member)
    take_ready_made(game.player.call(), force=force)
    assert not Approval.objects.exists()
    take_ready_made(game.partner.call(), force=force)
    assert (force.units.count(), play.waiting(force).kind) == (8, "force.accept")


def test_a_second_one_is_refused_before_any_roll(game):
    force = found(game.player)
    take_ready_made(game.player.call(), force=force)
    with pytest.raises(Refusal, match="CP"):
        take_ready_made.preview(game.player.call(), force=force)


def test_a_force_in_mid_campaign_gets_none(game):
    with pytest.raises(Refusal, match="as it stands"):
        take_ready_made(game.player.call(), force=found(game.player, carried_over=True))


@pytest.mark.parametrize(("year", "faction"), [(3025, "mercenary"), (3067, "mercenary"), (3067, "clan_wolf")])
def test_a_company_buys_one_and_keeps_money_for_repairs(game, year, faction):
    cast = Cast(year=year, economy="fortune", prefix="league-")
    force = found(cast.player, faction=faction)
    take_ready_made(cast.player.call(), force=force)
    assert sorted(weights(force)) == ["heavy", "heavy", "medium", "medium"]
    assert all(unit.crew_id for unit in force.units.all())
    assert 0.36 <= play.fresh(force).cbills / force.cbills < 0.7
