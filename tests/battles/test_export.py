from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Capture, UnitReport
from tests import play
from tests.transfer.moving import arrive, exported, twin


def test_a_captures_owner_moves_with_the_campaign(game, shared_force):
    capture = Capture(play.design(game, "Wasp WSP-1A"), "none", owner=str(game.partner.member.pk))
    play.settle(game, play.engage(game, shared_force), holder="us", captures=(capture,))
    gm = arrive(game.stranger.user, exported(game.gm))
    report = Battle.objects.get(campaign=gm.campaign).report
    assert report["captures"][0]["owner"] == str(twin(game.partner.member, gm).pk)


def test_a_file_without_the_facts_of_death_and_loss_gets_them_from_its_sentences(game, force):
    rows = {play.unit(force, "Marauder"): UnitReport(wounds=6), play.unit(force, "Griffin"): UnitReport(fate="lost")}
    play.fight(game, force, rows)
    document = exported(game.gm)
    for row in document["tables"]["deployment"]:
        del row["crew_died"], row["unit_lost"]
    for campaign in (game.campaign, arrive(game.stranger.user, document).campaign):
        facts = Deployment.objects.filter(campaign=campaign).values_list("crew_died", "unit_lost")
        assert list(facts) == [(True, False), (False, False), (False, True), (False, False)]
