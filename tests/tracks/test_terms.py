"""Rolls, options, branches and shared rules, from a pack to the books."""

import pytest

from campaigns.battles.correction.actions import correct_report
from campaigns.battles.engagement import terms_of
from campaigns.battles.report import Report
from campaigns.core.errors import Forbidden
from campaigns.core.models import Entry
from campaigns.formats.track_packs import read_pack
from campaigns.tracks.authoring import import_pack
from campaigns.tracks.buying import buy_track
from campaigns.tracks.forms import OptionsForm
from campaigns.tracks.models import SpecialRule, Track
from campaigns.tracks.search import search
from campaigns.tracks.shared_rules import remove_rule, write_rule
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab
from tests.cast import Cast
from tests.core.clients import Bot
from tests.formats.test_track_packs_2 import FORDS
from tests.scenes import stage
from tests.tracks.states import current, finish, position
from tests.tracks.test_packs import exported, upload


@pytest.fixture
def ford(game, force):
    stage("fords", lambda: import_pack(game.gm.call(), pack=read_pack(FORDS.encode())).pk)
    return Track.objects.get(opening=True)


def seen(person):
    return [track["name"] for track in Bot(person).get(f"campaigns/{person.campaign.pk}/tracks/").json()["results"]]


def test_the_sides_are_rolled_once_after_the_best_and_worst_case_are_agreed(game, force, ford):
    with pytest.raises(Refusal, match="exclude each other"):
        buy_track(game.player.call(), force=force, track=ford, options=[0, 1])
    quote = buy_track.preview(game.player.call(), force=force, track=ford, options=[0])
    assert ([case.value for case in quote.workings[-2:]], quote.rolls) == ([700 + 1200 + 100, 700 - 100 + 100], [])
    assert "Carts has no limit. The best case counts it 4 times." in quote.notes
    entry = buy_track(game.player.call(6, 6, 6, shown=quote.price), force=force, track=ford, options=[0])
    terms = terms_of(current(force).battle)
    assert (terms.limits.opposing_percent, terms.others.opposing_quality) == (150, "veteran")
    with pytest.raises(Forbidden):
        play.take_back(game.player, entry)


def test_a_refit_offers_no_option_that_its_forced_one_excludes(ford):
    assert [place for place, _ in OptionsForm(None, ford, refit=True).fields["options"].choices] == [2]


def test_the_result_decides_what_follows_and_what_is_revealed(game, force, ford):
    buy_track(game.player.call(), force=force, track=ford)
    battle = current(force).battle
    finish(game, force, met=[1], holder="us")
    assert seen(game.rival) == ["The Near Ford", "The Far Ford"]
    assert "The Way Back" not in Bot(game.rival).get(f"campaigns/{game.campaign.pk}/export/").text
    Tab(game.gm, ford.url("track_edit")).fill({"next_when-0-when": "missed"}).commit()
    assert [track.name for track in position(game, force).next_tracks] == ["The Far Ford"]
    Tab(game.gm, ford.url("track_edit")).fill({"next_when-0-when": "met"}).commit()
    correct_report(game.gm.call(), battle=battle, report=Report("neither", (4,), times={3: 2}), reason="Misread")
    assert [track.name for track in position(game, force).next_tracks] == ["The Way Back"]
    assert play.purse(force)[0] == 700 + 2 * 25 - 100


def test_a_skipped_track_counts_as_lost(game, force, ford):
    assert [played.name for _, played in position(game, force).refit_routes()] == ["The Way Back"]


def test_a_shared_rule_changes_in_every_track_but_those_bought(game, force, ford):
    def texts():
        return [rule["text"] for track in Track.objects.all() for rule in track.shared_rules if "mud" in rule["name"]]

    buy_track(game.player.call(), force=force, track=ford)
    mud, before = SpecialRule.objects.get(), texts()
    Tab(game.gm, mud.url("special_rule_edit")).fill(name="Thick mud", text="<b>Stuck</b>").commit()
    assert (texts(), current(force).as_bought.shared_rules[0]["text"]) == (["<b>Stuck</b>"] * 2, before[0])
    assert "&lt;b&gt;Stuck" in game.player.client.get(ford.path).text
    play.take_back(game.gm, Entry.objects.get(kind="track.rule"))
    assert texts() == before
    remove_rule(game.gm.call(), rule=mud)
    assert texts() == []


def test_a_special_case_can_be_reworded_and_comes_back(game, ford):
    usual = ford.shared_rules
    Tab(game.gm, game.campaign.url("special_rule_new")).fill(name="Forced Withdrawal", text="Nobody runs.").commit()
    assert play.fresh(ford).shared_rules[1]["text"] == "Nobody runs."
    remove_rule(game.gm.call(), rule=SpecialRule.objects.get(text="Nobody runs."))
    assert play.fresh(ford).shared_rules == usual


def test_a_hidden_tracks_rule_is_hidden_with_it(game, ford):
    far = Track.objects.get(name="The Far Ford")
    Tab(game.gm, far.url("track_edit")).fill(new_rule="Ambush", new_rule_text="They wait.").commit()
    write_rule(game.gm.call(), name="Ambush, unused", text="They wait.")
    api = f"campaigns/{game.campaign.pk}/"
    for person in (game.gm, game.player):
        pages = [person.client.get(game.campaign.url(name)).text for name in ("special_rules", "track_export")]
        calls = [Bot(person).get(api + call).text for call in ("special-rules/", "tracks/", "export/")]
        assert {"They wait." in text for text in (*pages, *calls)} == {person is game.gm}
        assert bool([*search(person.member, "ambush")]) == (person is game.gm)
    assert not Entry.objects.filter(summary__contains="Ambush").exists()


def test_a_pack_rewords_a_rule_only_on_request_and_a_bad_one_changes_nothing(game):
    write_rule(game.gm.call(), name="Deep Mud", text="Ours.")
    entries = Entry.objects.count()
    assert (
        "(“The Way Back”): <b>shared_rules</b>"
        in upload(game, FORDS.replace('["Deep mud"]', '["Mud"]').encode()).send().text
    )
    tab = upload(game, FORDS.encode())
    assert "a special rule called Deep mud" in tab.errors["replace"]
    assert (Entry.objects.count(), Track.objects.count(), SpecialRule.objects.get().text) == (entries, 0, "Ours.")
    tab.fill(replace="on").commit()
    other = Cast(prefix="other-")
    upload(other, exported(game.gm)).send()
    assert read_pack(exported(other.gm)).tracks == read_pack(exported(game.gm)).tracks
    assert read_pack(exported(game.gm)).tracks[0].terms == read_pack(FORDS.encode()).tracks[0].terms


def test_the_editor_keeps_every_term(game, ford):
    Tab(game.gm, ford.url("track_copy")).commit()
    copy = Track.objects.latest("created_at")
    assert (copy.terms() | {"name": ford.name}, copy.conditions) == (ford.terms(), ford.conditions)


def test_the_odds_of_debt_count_penalties_and_refuse_rival_options(game, force, ford):
    play.fund(game, force, wp=300)
    odds = {f"{ford.pk.hex[:8]}-odds{place}": 0 for place in range(6)} | {f"{ford.pk.hex[:8]}-odds4": 30}
    (risk,) = game.player.client.get(force.url("risks"), odds).context["risks"]
    assert (risk.outlook.debt.value, risk.outlook.worst) == (30, -100)
    both = {f"{ford.pk.hex[:8]}-option{place}": "on" for place in (0, 1)}
    assert "exclude each other" in game.player.client.get(force.url("risks"), both).text
