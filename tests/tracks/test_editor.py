import pytest

from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Entry
from campaigns.formats.track_packs import read_pack
from campaigns.tracks.authoring import SAMPLER, add_shipped_campaign, import_pack, open_track, remove_track, write_track
from campaigns.tracks.buying import buy_track
from campaigns.tracks.models import Track
from campaigns.tracks.outlook import outlooks
from tests import play
from tests.battles.forms import Tab, as_quoted
from tests.core.clients import queries
from tests.play import take_back
from tests.tracks.states import finish, position

RAID = {"name": "Raid", "cost": "1,200", "objectives-0-name": "Win", "objectives-0-reward": "0"}


@pytest.fixture
def editor(game):
    return Tab(game.gm, f"{game.campaign.path}tracks/new/")


def test_a_gm_writes_a_track_between_two_others(game):
    before, after = play.track(game), play.track(game, opening=False)
    tab = Tab(game.gm, f"{game.campaign.path}tracks/new/").fill(RAID, follows=before.pk, leads_to=after.pk)
    tab.fill({"options-5-name": "Air cover", "options-5-bonus": "−100"}).commit()
    raid = Track.objects.get(name="Raid")
    assert (raid.cost, raid.objectives) == (1200, [{"name": "Win", "reward": 0, "text": ""}])
    assert raid.options == [{"name": "Air cover", "bonus": -100, "text": ""}]
    assert (play.fresh(before).next_ids, raid.next_ids) == ([str(raid.pk)], [str(after.pk)])
    Tab(game.gm, raid.url("track_edit")).fill(follows=[]).commit()
    assert (play.fresh(before).next_ids, play.fresh(raid).terms()) == ([], raid.terms())


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"cost": ""}, "cost", "is missing"),
        ({"share_percent": "101"}, "share_percent", "100 or less"),
        (
            {"objectives-0-reward": "-5", "objectives-0-group": "A"},
            "objectives-0-group",
            "penalty cannot be in a group",
        ),
        ({"objectives-0-side": "attacker"}, "objectives-0-side", "a role first"),
        ({"salvage": "objective", "salvage_objective": "Wn"}, "salvage_objective", "Did you mean “Win”?"),
        ({"rolled_opposing_percent": "1-3: 75, 5-6: 100"}, "rolled_opposing_percent", "Cover each roll once"),
        ({"next_when-1-track": "Takn", "next_when-1-when": "held"}, "next_when-1-track", "Did you mean “Taken”?"),
        ({"extra_units-4-sort": "infantry:", "extra_units-4-option": "Night"}, "extra_units-4-option", "no option"),
        ({"new_rule": "eccm", "new_rule_text": "None."}, "new_rule", "A shared rule has that name"),
        ({"objectives-0-name": "", "objectives-0-reward": ""}, "objectives-0-name", "one objective at least"),
        ({"options-7-name": "Night"}, "options-7-bonus", "The bonus is missing"),
        ({"options-0-bonus": "50"}, "options-0-name", "The name is missing"),
        ({"extra_units-0-count": "2"}, "extra_units-0-sort", "Choose a kind"),
        ({"extra_units-0-design": "Xyzzy"}, "extra_units-0-design", "choose its kind too"),
        ({"name": "TAKEN"}, "name", "Another track has that name"),
    ],
)
def test_bad_input_is_named_and_kept(game, typed, field, message):
    play.track(game, "Taken")
    editor = Tab(game.gm, f"{game.campaign.path}tracks/new/")
    assert message in editor.fill(RAID | typed).refused(field)
    assert {name: editor[name] for name in RAID | typed} == RAID | typed
    assert Track.objects.count() == 1


def test_a_fault_in_a_spare_row_is_shown(game):
    reply = game.gm.client.post(game.campaign.url("track_new"), RAID | {"arrivals-6-side": "both"})
    assert 'id="id_arrivals-6-side_error"' in reply.text


def test_a_name_stays_text(game, editor):
    editor.fill(RAID, name="<b>Ō'Brien & Söhne</b>", briefing="<script>").commit()
    for path in (editor.reply.url, f"{game.campaign.path}tracks/"):
        text = game.spectator.client.get(path).text
        assert "&lt;b&gt;Ō&#x27;Brien &amp; Söhne" in text
        assert "<b>Ō" not in text


def test_an_edit_can_be_undone(game):
    track = play.track(game)
    entry = as_quoted(write_track, game.gm, track=track, terms=track.terms() | {"cost": 5})
    assert play.fresh(track).cost == 5
    take_back(game.gm, entry)
    assert (play.fresh(track).cost, play.fresh(track).opening) == (300, True)


def test_the_shipped_tracks_are_added_once_and_survive_the_editor(game):
    Tab(game.gm, f"{game.campaign.path}tracks/shipped/").commit()
    with pytest.raises(Conflict, match="already has tracks"):
        add_shipped_campaign(game.gm.call())
    import_pack(game.gm.call(), pack=read_pack(SAMPLER.read_bytes()))

    def stored():
        return {each: (each.terms(), each.opening, set(each.next_ids), each.conditions) for each in Track.objects.all()}

    shipped = stored()
    assert len(shipped) >= 18
    for track in shipped:
        Tab(game.gm, track.url("track_edit")).commit()
    assert stored() == shipped


def test_a_track_is_removed_unless_a_force_has_played_it(game, force):
    first = play.track(game)
    second = play.track(game, opening=False, follows=[first])
    buy_track(game.player.call(), force=force, track=first)
    assert "history" in Tab(game.gm, first.url("track_remove")).refused("__all__")
    finish(game, force)
    take_back(game.gm, remove_track(game.gm.call(), track=second))
    assert position(game, force).next_tracks == [second]
    Tab(game.gm, second.url("track_remove")).commit()
    assert "There is no next track" in game.player.client.get(force.url("force_tracks")).text
    Tab(game.gm, first.url("track_edit")).commit()
    assert play.fresh(first).next_ids == []


def test_an_opened_track_is_offered_until_the_force_takes_any(game, force):
    usual, extra = play.track(game), play.track(game, opening=False)
    tab = Tab(game.gm, force.url("open_track"))
    assert tab.refused("track") == "Track is missing."
    assert "already one of the next" in tab.fill(track=usual.pk).refused("track")
    assert tab["track"] == str(usual.pk)
    tab.fill(track=extra.pk).commit()
    assert position(game, force).next_tracks == [usual, extra]
    entry = buy_track(game.player.call(), force=force, track=usual)
    assert position(game, force).next_tracks == []
    take_back(game.player, entry)
    assert position(game, force).next_tracks == [usual, extra]


def test_only_a_gm_writes_removes_and_opens(game, force):
    track = play.track(game, opening=False)
    for action, arguments in (
        (write_track, {"terms": track.terms()}),
        (remove_track, {"track": track}),
        (open_track, {"force": force, "track": track}),
        (add_shipped_campaign, {}),
    ):
        with pytest.raises(Forbidden):
            action(game.player.call(), **arguments)
    library = f"{game.campaign.path}tracks/"
    for path in (f"{library}new/", f"{library}shipped/", track.url("track_edit"), track.url("track_remove")):
        assert (game.player.client.post(path).status_code, game.stranger.client.get(path).status_code) == (403, 404)


def test_no_page_asks_more_of_the_database_as_the_campaign_grows(game, force):
    onward = play.track(game)
    play.fight(game, force, leads_to=[onward])
    buying = f"{force.url('force_tracks')}{onward.pk}/"
    paths = (force.url("force_tracks"), buying, f"{game.campaign.path}tracks/", onward.url("track_edit"))
    before = [queries(game.gm, path) for path in paths]
    for _ in range(2):
        play.give(game, force, "Wasp WSP-1A")
        play.fight(game, force, leads_to=[onward, play.track(game)])
    assert [queries(game.gm, path) for path in paths] == before


@pytest.mark.parametrize("htmx", [True, False])
def test_a_half_written_track_is_previewed_with_its_worth_to_each_force(game, force, editor, htmx):
    typed = {"cost": "300", "briefing": "Go <now>.", "objectives-0-name": "Win", "objectives-0-reward": "2,480"}
    text = editor.fill(typed | {"objectives-1-name": "No reward yet"}).save(htmx=htmx).reply.text
    # 235 tons at 2 SP, and half an SP for each WP: 300 + 940 WP.
    assert "<p>Go &lt;now&gt;.</p>" in text
    assert "It breaks even on 50% of the rewards" in text
    assert not Track.objects.exists()


def test_a_tracks_worth_follows_a_new_unit_and_its_undoing(game, force):
    def needed():
        return outlooks(play.fresh(game.campaign), [force], Track(cost=300, objectives=[{"name": "A", "reward": 2480}]))

    before = needed()
    play.give(game, force, "Wasp WSP-1A")
    # A fifth unit doubles the rate of exchange.
    assert (before[0].needed, needed()[0].needed) == (50, 33)
    take_back(game.gm, Entry.objects.latest("number"))
    assert needed() == before


def test_extra_units_and_the_veil_survive_editing_and_copying(game, force, editor):
    extras = {"extra_units-0-design": "atlas as7-d", "extra_units-3-sort": "infantry:", "extra_units-3-side": "allied"}
    editor.fill(RAID | extras | {"extra_units-3-count": "2"}, hidden="on", only_for=force.pk, place="Mercy").commit()
    raid = Track.objects.get()
    assert [(str(extra), extra.side, extra.weight_class) for extra in raid.extras] == [
        ("1 × Atlas AS7-D", "opposing", "assault"),
        ("2 × infantry platoon", "allied", ""),
    ]
    Tab(game.gm, raid.url("track_edit")).commit()
    Tab(game.gm, raid.url("track_copy")).commit()
    assert [(track.terms(), track.hidden, track.only_for) for track in Track.objects.all()] == [
        (raid.terms() | {"name": name}, True, force) for name in ("Raid", "Raid, again")
    ]
    assert position(game, force).next_tracks == list(Track.objects.all())
    assert position(game, play.field_force(game, game.rival, "Others")).next_tracks == []


def test_two_gms_edit_one_track(game):
    written = play.track(game)
    first, second = (Tab(game.gm, written.url("track_edit")) for _ in range(2))
    first.fill({"objectives-0-reward": 250}, briefing="Hold the ford.").commit()
    second.fill(cost=450).commit()
    written = play.fresh(written)
    assert (written.briefing, written.objectives[0]["reward"], written.cost) == ("Hold the ford.", 250, 450)


def test_a_simple_track_is_written_on_one_phone_screen(game, sit):
    page = sit(game.gm, game.campaign.url("track_new"), viewport={"width": 390, "height": 844}).page
    save = page.get_by_role("button", name="Save the track")
    for name, value in (
        ("name", "The Ford"),
        ("cost", "300"),
        ("objectives-0-name", "Hold"),
        ("objectives-0-reward", "900"),
    ):
        page.locator(f"[name={name}]").fill(value)
    last_fold = page.locator(".editor summary:visible").last.bounding_box()
    assert (page.evaluate("scrollY"), last_fold["y"] + last_fold["height"] < save.bounding_box()["y"]) == (0, True)
    with page.expect_navigation():
        save.click()
    assert Track.objects.get().rewards == 900
