import gzip
import io
import json
import tracemalloc

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from campaigns.core.models import Entry
from campaigns.core.undo import undo
from campaigns.formats import cpnx_tree, limits
from campaigns.formats.cpnx import read_cpnx
from campaigns.formats.listed import Unreadable
from campaigns.imports.uploads.recognition import reading_of
from campaigns.roster.models import Crew
from tests import play
from tests.api.bots import Caller
from tests.imports.files import CT, at, hangar_unit, mekhq, person, tag
from tests.imports.pages import address, send, start, take, text_of

TANKER = {"role": "VEHICLE_CREW_GROUND"}
COMPANY = mekhq(
    units=[hangar_unit("Atlas AS7-D", at(CT, structure=9), gunners=["a"]), hangar_unit("Wasp WSP-1A")],
    people=[
        person("a", "Ilse Varga", callsign="Hammer", hits=2, rank=30, xp=12),
        person("b", "Kit Sato", skills=[("Gunnery/Mek", 5), ("Piloting/Mek", 4)]),
        person("c", "Gone Away", status="KIA"),
        person("d", "Oily Rag", role="MEK_TECH"),
    ],
    kills=[("a", "Wasp"), ("a", "Wasp"), ("b", "Locust")],
    amounts=["1000000 CSB", "-2500.40 CSB"],
    more=tag("personnelMarket", person("e", "For Hire")) + tag("unitMarket", hangar_unit("Locust LCT-1V")),
)


def read(content):
    return read_cpnx(io.BytesIO(content))


@pytest.mark.django_db
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_campaign_is_read_as_a_force_and_what_is_left_out_is_named(pack):
    assert reading_of(pack(COMPANY)) == {
        **{"format": "cpnx", "name": "Kestrel Lancers", "date": "3051-02-03", "cbills": 997_500},
        "spare_crews": [{"kind": "mech", "pilot": "Kit Sato", "gunnery": 3, "piloting": 4, "wounds": 0, "kills": 1}],
        "units": [
            {
                **{"name": "Atlas AS7-D", "kind": "mech", "pilot": "Ilse Varga", "callsign": "Hammer"},
                **{"commander": True, "gunnery": 4, "piloting": 5, "wounds": 2, "kills": 2, "damage": "heavy"},
                "reason": "structure damage in the center torso",
            },
            {"name": "Wasp WSP-1A", "kind": "mech", "damage": "none", "reason": "no damage"},
        ],
        "warnings": [
            "Left out: 2 people who are no unit's crew; XP, which MekHQ counts on a scale of its own; "
            "1 rank that the file gives only as a number; abilities, Edge, spare parts and contracts."
        ],
    }


def test_a_crew_has_its_seniors_name_its_mean_skills_and_each_kill_once():
    people = [
        person("a", "Gun One", skills=[("Gunnery/Vehicle", 5)], hits=1, **TANKER),
        person("b", "Gun Two", skills=[("Gunnery/Vehicle", 3)], rank=9, **TANKER),
        person("c", "At Wheel", skills=[("Piloting/Ground Vehicle", 1), ("Piloting/VTOL", 6)], **TANKER),
    ]
    unit = hangar_unit("Warrior H-7", tag("motive", damage=0), moves="VTOL", gunners="ab", drivers="c")
    (crew,) = read(mekhq([unit], people, kills=[("a", "Wasp"), ("b", "Wasp"), ("c", "Flea")], target=9)).units
    assert (crew.pilot, crew.gunnery, crew.piloting, crew.wounds, crew.kills) == ("Gun Two", 5, 3, 1, 2)


@pytest.mark.django_db
def test_troops_are_told_apart_by_their_people_and_unhurt_infantry_has_lost_nobody():
    people = [
        person("a", "Foot Slog", role="SOLDIER", skills=[("Small Arms", 4), ("Gunnery/Mek", 8)]),
        person("b", "Iron Suit", role="BATTLE_ARMOUR", skills=[("Gunnery/BattleArmor", 5), ("Anti-Mek (Climbing)", 4)]),
    ]
    units = [
        hangar_unit("Riders (Laser)", at(0, armor="Destroyed"), moves="Tracked", gunners="a"),
        hangar_unit("Pikeman [Laser]", moves="Jump", gunners="b"),
    ]
    assert [
        (unit["kind"], unit["gunnery"], unit.get("piloting"), unit["damage"])
        for unit in reading_of(mekhq(units, people))["units"]
    ] == [("infantry", 4, None, "none"), ("battle_armor", 3, 4, "none")]


def test_what_cannot_be_read_is_named_and_left_unknown():
    people = [person("a", "No Skill", skills=[], hits="two"), person("b", "Bed Rest", injuries=tag("injury"))]
    units = [hangar_unit("Wasp WSP-1A", gunners=who) for who in "abz"]
    found = read(mekhq(units, people, amounts=["5 CSB", "7 DEM"]))
    assert [(unit.skills_lost, unit.wounds) for unit in found.units] == [(True, None), (False, None), (True, None)]
    assert found.cbills is None
    for words in ('"7 DEM"', "both skills", '"two"', "Bed Rest has injuries", "whom the file does not list"):
        assert words in " ".join(found.warnings)


def test_the_marked_commander_beats_the_highest_rank():
    people = [person("a", "High Rank", rank=40), person("b", "In Charge", rank=2, commander="true")]
    found = read(mekhq([hangar_unit("Wasp WSP-1A", gunners=who) for who in "ab"], people))
    assert [unit.commander for unit in found.units] == [False, True]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: COMPANY[:-200], "XML is broken on line"),
        (lambda: gzip.compress(COMPANY)[:-20], "damaged or cut short"),
        (lambda: COMPANY.replace(b"UTF-8", b"no-such"), "not saved as UTF-8"),
        (lambda: b'<!DOCTYPE campaign [<!ENTITY a "aaaa">]><campaign>&a;</campaign>', "declares XML entities"),
        (lambda: b"<campaign>" + b"<a>" * 100, "laid out as no MekHQ campaign"),
        (lambda: b'<campaign><a b="' + b"x" * 2**21, "tag longer than 1 MB"),
        (lambda: mekhq([hangar_unit("Wasp WSP-1A")] * 1001), "limit of 1,000 units"),
        (lambda: gzip.compress(b"<campaign>" + b" " * 2**22), "larger than the limit"),
    ],
)
def test_a_broken_or_outsized_campaign_gets_a_plain_refusal(content, words, monkeypatch):
    monkeypatch.setattr(cpnx_tree, "MOST_BYTES", 3 * 2**20)
    with pytest.raises(Unreadable, match=words):
        read(content())


def test_spare_parts_and_logs_are_not_held_in_memory():
    part = tag("part", tag("name", "Medium Laser " * 20), tag("quantity", 1))
    file = io.BytesIO(mekhq(people=[person("a", "Long Life", personnelLog=part * 3000)], more=part * 3000))
    tracemalloc.start()
    try:
        read_cpnx(file)
        assert tracemalloc.get_traced_memory()[1] < len(file.getvalue()) / 3
    finally:
        tracemalloc.stop()


def test_a_dropped_campaign_carries_a_force_over_with_its_money_and_can_be_undone(game, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 30_000)
    force, large = start(game, carried_over=True), COMPANY + b" " * 30_000
    sent = {"files": SimpleUploadedFile("ours.cpnx", large)}
    reply = game.player.client.post(reverse("upload", args=[game.campaign.pk]), sent, follow=True)
    assert "Kestrel Lancers</b>, on 3051-02-03, with 997,500 C-bills" in text_of(reply)
    path = reverse("force_import", args=[game.campaign.pk, force.pk, reply.context["upload"].pk])
    assert send(game.player, path).status_code == 302

    atlas, wasp = force.units.all()
    assert (atlas.damage, wasp.crew, play.fresh(force).cbills) == ("heavy", None, 997_500)
    figures = ("name", "callsign", "commander", "gunnery", "piloting", "wounds", "kills", "xp_halves")
    assert list(Crew.objects.filter(force=force).values_list(*figures)) == [
        ("Ilse Varga", "Hammer", True, 4, 5, 2, 2, 0),
        ("Kit Sato", "", False, 3, 4, 0, 1, 0),
    ]
    assert "has these units already" in text_of(send(game.player, path))
    undo(game.player.call(), entry_id=Entry.objects.get(kind="roster.import").pk)
    assert (play.fresh(force).cbills, force.units.count(), force.crews.count()) == (0, 0, 0)


def test_the_api_takes_a_packed_campaign(game):
    force, player = start(game, carried_over=True), Caller(game.player)
    sent = {"files": SimpleUploadedFile("ours.cpnx.gz", gzip.compress(COMPANY))}
    upload = player.client.post(f"/api/v1{game.campaign.path}files/", sent).json()["upload"]
    entry = player.send(f"forces/{force.pk}/import/{upload}/", {"crew-0": "skip"})
    assert entry["summary"].endswith("2 units added, C-bills set to 997,500")


def test_a_new_force_keeps_its_own_funds_and_a_gift_brings_money_only_if_asked(game, force):
    page = text_of(game.player.client.get(address(game.player, "force_import", start(game, "Fresh"), COMPANY)))
    assert "not the file's 997,500 C-bills" in page
    assert "without the file's 1 spare crew" in page
    take(game.gm, force, COMPANY, reason="A merger")
    assert (force.units.count(), play.fresh(force).cbills) == (6, 0)


@pytest.mark.django_db
def test_the_command_reads_a_campaign_past_the_limit_on_other_files(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(limits, "FILE_BYTES", 30_000)
    (tmp_path / "ours.cpnx").write_bytes(COMPANY.replace(b"<kills>", b" " * 30_000 + b"<kills>"))
    call_command("read", tmp_path / "ours.cpnx")
    assert json.loads(capsys.readouterr().out)["units"][0]["kills"] == 2
