import io

import pytest

from campaigns.formats.cpnx import read_cpnx
from campaigns.formats.mul import read_mul
from campaigns.roster.actions import edit_crew
from campaigns.roster.lances.actions import form_lance
from campaigns.roster.lances.selectors import grouped
from campaigns.roster.models import Unit
from tests import play
from tests.imports.files import hangar_unit, mekhq, person, tag
from tests.imports.pages import address, start, take, text_of


def organization(force):
    units = Unit.objects.filter(force=force).select_related("crew")
    return {
        str(group.lance): (group.leader and group.leader.ranked_name, [unit.chassis for unit in group.units])
        for group in grouped(force.lances.all(), units)
    }


def test_lances_ranks_and_leaders_come_back_from_each_file(game, force):
    marauder, griffin, wolverine = (play.unit(force, name) for name in ("Marauder", "Griffin", "Wolverine"))
    edit_crew(game.player.call(), crew=griffin.crew, name="Ilse", notes="", rank="=Captain")
    form_lance(game.player.call(), force=force, name="Fire|\\ & Ice", units=[marauder, griffin], leader=griffin.crew)
    form_lance(game.player.call(), force=force, name="Recon", units=[wolverine])
    for route in ("force_mul", "paper_roster_csv", "paper_roster_xlsx"):
        content = game.player.client.get(force.url(route), {"list": "force"}).content
        twin = start(game, route, carried_over=True)
        take(game.player, twin, content)
        assert organization(twin) == {
            "Fire|\\ & Ice": ("=Captain Ilse", ["Griffin", "Marauder"]),
            "Recon": (None, ["Wolverine"]),
            "None": (None, ["Hunchback"]),
        }
        if route == "force_mul":
            assert b'<Force force="Wolfmen|1||Fire// &amp; Ice|2||"' in content


def test_headings_name_lances_and_a_later_list_moves_a_unit(game):
    force = start(game, carried_over=True)
    rows = ("Command Lance", "Mech,Pilot", "Atlas AS7-D,Ilse", "Recon Lance (20 t):", "Wasp WSP-1A,Kit", "Reserves")
    take(game.player, force, "\n".join([*rows, "Locust LCT-1V,Oren"]))
    assert organization(force) == {
        **{"Command Lance": (None, ["Atlas"]), "Recon Lance": (None, ["Wasp"])},
        "None": (None, ["Locust"]),
    }
    later = "Mech,Pilot,Rank,Lance,Leader\nLocust LCT-1V,Oren,Sergeant,recon lance,yes"
    page = text_of(game.player.client.get(address(game.player, "force_import", force, later)))
    assert "leading recon lance (here in none)" in page
    take(game.player, force, later, **{"do-0": "update"})
    assert organization(force)["Recon Lance"] == ("Sergeant Oren", ["Locust", "Wasp"])


@pytest.mark.parametrize(
    ("chains", "lances"),
    [
        (["Blackcoats|0||Electric Company|1||Foxtrot Lance|2||", "Blackcoats|0||"], ["Foxtrot Lance", ""]),
        (["Blackcoats|0\\Foxtrot|2", "Alpha Star|1|Clans/|Wolf.jpg||"], ["Foxtrot", "Alpha Star"]),
        (["A|1||First Lance|2||", "B|3||First Lance|4||"], ["A, First Lance", "B, First Lance"]),
    ],
)
def test_megameks_chain_of_command(chains, lances):
    entities = (tag("entity", tag("Force", force=chain), chassis="Wasp", model="WSP-1A") for chain in chains)
    assert [unit.lance for unit in read_mul(tag("unit", *entities).encode()).units] == lances


def test_mekhqs_formations_and_ranks():
    def formation(id, name, *within):
        return tag("formation", tag("name", name), tag("subFormations", *within), id=id)

    def posted(who, id):
        return hangar_unit("Wasp WSP-1A", gunners=who).replace("</unit>", f"{tag('formationId', id)}</unit>")

    ranks = (tag("rank", tag("rankNames", names)) for names in ("None,--MW,--MW", "Lancer,-,Driver", "Adept:25,-,--MW"))
    ladder = tag("rankSystem", tag("code", "OURS"), *ranks)
    people = [
        person("a", "A A", rank=1),
        person("b", "B B", rank=2),
        person("c", "C C", rank=34, rankSystem="SSLDF"),
        person("d", "D D", rank=34, rankSystem="DCMS"),
        person("e", "E E", rank=1, role="VEHICLE_CREW_GROUND"),
    ]
    tree = formation(
        0, "All", formation(1, "Able", formation(2, "First")), formation(3, "Baker", formation(4, "First"))
    )
    content = mekhq(map(posted, "abcde", (2, 2, 4, 4, 0)), people, more=tag("formations", tree))
    found = read_cpnx(io.BytesIO(content.replace(b"</info>", f"{ladder}</info>".encode())))
    assert [(unit.lance, unit.rank, unit.leads) for unit in found.units] == [
        *(("Able, First", "Lancer", False), ("Able, First", "Adept", True)),
        *(("Baker, First", "Captain", False), ("Baker, First", "", False), ("", "Driver", False)),
    ]
    assert "1 rank that the file gives only as a number" in found.warnings[-1]
