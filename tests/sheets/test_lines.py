from campaigns.sheets import lines, references
from rules.sheets.printed import layout_of
from rules.sheets.state import Marks
from tests.builds import ATLAS, AXMAN, TANK, altered


def test_like_weapons_share_a_line_until_one_is_hit():
    layout = layout_of(ATLAS)

    def listed(marks):
        return [
            (line.count, line.name, line.place, line.damage, line.out) for line in lines.weapon_lines(layout, marks)
        ]

    assert listed(Marks())[:2] == [(1, "AC/20", "RT", "20", False), (1, "LRM 20", "LT", "1×20", False)]
    assert listed(Marks())[-1] == (2, "Medium Laser (R)", "CT", "5", False)
    assert [line[::4] for line in listed(Marks(slots={"ct:11": 1}))[-2:]] == [(1, True), (1, False)]


def test_other_ammunition_gets_a_line_below_its_weapon():
    build = altered(ATLAS, RT="ISLBXAC10*6;IS LB 10-X AC Ammo;IS LB 10-X Cluster Ammo*2")
    found = [line for line in lines.weapon_lines(layout_of(build), Marks()) if "LB" in line.name]
    assert [(line.place, line.damage, line.remark.split()) for line in found] == [
        ("RT", "10", []),
        ("", "1×10", ["hit", "−1"]),
    ]


def test_a_lost_torso_counts_its_engine_slots_and_takes_its_ammunition():
    layout = layout_of(AXMAN)
    side = layout.bins[0].location
    marks = Marks(structure={side: layout.locations[side].structure})
    assert lines.hit_rows(layout, marks)[0] == lines.Row("Engine", 3, 3)
    assert {(line.out, line.left) for line in lines.bin_lines(layout, marks) if line.place == side.upper()} == {
        (True, 0)
    }


def test_the_printed_tables():
    mech, clusters = references.references(layout_of(ATLAS))
    assert " ".join(dict(mech.rows)["Left"]) == "LT* LL LA LA LL LT CT RT RA RL HD"
    assert list(dict(clusters.rows)) == ["6", "20"]
    tank = dict(references.hit_locations(layout_of(TANK)).rows)
    assert tank["Front"][:4] == ("Front*", "Front†", "Front†", "Right†")
    assert references.HEAT_BANDS["To hit"] == [(8, ""), (5, "+1"), (4, "+2"), (7, "+3"), (7, "+4")]
