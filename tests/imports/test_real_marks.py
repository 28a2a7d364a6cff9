"""Real battles and the starter designs, on record sheets."""

import pytest

from campaigns.catalogue.models import Design
from campaigns.formats.armament import bin_of
from campaigns.formats.mul import read_mul
from campaigns.formats.mul_damage import harm_of
from campaigns.formats.mul_marks import marks_in
from campaigns.imports.forces.reading import blueprint_of, designs_of
from campaigns.roster.marks import layout_for
from rules.chaos.crippling import judge
from rules.sheets import verdict
from tests.real_files import DATA


@pytest.mark.skipif(not DATA.is_dir(), reason="Set WARCHEST_SHARED to the folder that holds data/mul.")
def test_megameks_own_records_come_to_the_same_level_on_a_sheet(game):
    machines = [unit for file in sorted(DATA.glob("mul/battles/*.mul")) for unit in read_mul(file.read_bytes()).units]
    designs, rules, damaged = designs_of(game.campaign, machines), game.campaign.rules, 0
    for machine in machines:
        design = designs.get(machine.name)
        blueprint = blueprint_of(machine, design, design)
        if (
            blueprint.layout
            and machine.section != "devastated"
            and (marks := marks_in(machine.state, blueprint.layout))
        ):
            level = verdict.level(rules, blueprint.layout, marks).damage
            assert level == judge(rules, harm_of(machine, blueprint)).damage, machine.name
            damaged += marks.damaged
    assert damaged >= 15


def test_a_sheet_prices_the_starter_designs_ammunition_as_a_megamek_record_does(game):
    layouts = filter(None, map(layout_for, Design.objects.filter(starter=True).defer(None)))
    levels = {each.id: each.level for layout in layouts for each in layout.bins}
    assert levels == {name: bin_of(name).level for name in levels}
