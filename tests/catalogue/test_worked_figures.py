"""A BV and cost that were worked out from a design's file."""

import json
import zipfile
from itertools import permutations

import pytest
from django.core.management import call_command

from campaigns.catalogue.build_shapes import StoredBuild, is_design_build
from campaigns.catalogue.selectors import design_named, site_designs
from campaigns.core.export.shapes import conforms
from campaigns.formats.reading import read_file
from rules.builds.storage import dump
from scripts.measure_builds import compared, share, units_in
from tests.builds import TANK
from tests.catalogue.files import blk, for_campaign, for_site, zipped
from tests.formats.lists import REAL_MEKBAY, mekbay, mekbay_row, real_list
from tests.real_files import FOLDER

MOLE = "Mole Tank (AC)"
ODD = blk(Model="(Ray)", **{"Turret Equipment": "Death <Ray>"})
LIST = mekbay(mekbay_row("Mole Tank", "(AC)", tons=45, bv=400, cost="", type="Tank", subtype="Combat Vehicle"))


def figures(design):
    return design.bv, design.bv_worked, design.cost, design.cost_worked


def page_of(game, name):
    return game.player.client.get(f"{game.campaign.path}designs/{design_named(game.campaign, name).pk}/").text


@pytest.mark.parametrize("files", list(permutations([blk(), LIST])), ids=range(2))
def test_a_published_figure_beats_ours_whichever_comes_first(db, files):
    for content in files:
        for_site(content)
    assert figures(site_designs().get()) == (400, False, 572_750, True)
    assert not any(for_site(content) for content in files)


def test_our_figures_follow_the_newest_file_and_a_stated_bv_stays(db):
    for_site(blk(), blk(**{"Turret Equipment": None}))
    assert figures(site_designs().get()) == (306, True, 384_250, True)
    for_site(blk(**{"Turret Equipment": "Death Ray"}))
    assert figures(site_designs().get()) == (None, False, None, False)
    for_site(blk(bv=500))
    assert figures(site_designs().get()) == (500, False, 572_750, True)


def test_the_page_shows_the_working_and_what_the_site_later_publishes(game):
    for_campaign(game, blk())
    page = page_of(game, MOLE)
    assert all(text in page for text in ("worked out from its build", "Armor: 89 points × 2.5", "Engine, rated 180"))
    for_site(LIST)
    assert figures(design_named(game.campaign, MOLE)) == (400, False, 572_750, True)
    assert "Warchest uses the published BV of 400." in page_of(game, MOLE)


def test_unknown_equipment_is_named_in_the_preview_and_on_the_page_and_the_design_still_comes(game):
    (change,) = for_site(ODD).changes
    assert (change.verdict, "lacks Death <Ray>." in change.why) == ("added", True)
    assert figures(design_named(game.campaign, "Mole Tank (Ray)")) == (None, False, None, False)
    assert "The equipment table lacks Death &lt;Ray&gt;." in page_of(game, "Mole Tank (Ray)")


def test_read_implies_both_in_a_zip_too(tmp_path, capsys):
    (file := tmp_path / "folder.zip").write_bytes(zipped({"a.blk": blk(), "b.blk": ODD}))
    call_command("read", file)
    reading = json.loads(capsys.readouterr().out)
    assert [(unit.get("bv"), unit.get("cost")) for unit in reading["units"]] == [(384, 572_750), (None, None)]
    assert reading["warnings"] == ["b.blk: Its BV and cost were not worked out. The equipment table lacks Death <Ray>."]


@pytest.mark.parametrize(
    "bad", [{"v": 3}, {"walk": 3}, {"v": 2, "walk": -1}, {"v": 2, "contents": {"LA": "x" * 300}}, {"v": 2, "gained": 1}]
)
def test_a_campaigns_file_holds_only_builds_that_open(bad):
    assert (conforms(dump(TANK), StoredBuild), conforms({}, StoredBuild), is_design_build({})) == (True, True, True)
    assert (conforms(bad, StoredBuild), is_design_build(bad)) == (False, False)


def test_a_sample_of_the_real_files_matches_mekbays_list():
    """`scripts/measure_builds.py` measures them all."""
    published = units_in(real_list(REAL_MEKBAY))
    with zipfile.ZipFile(FOLDER / "units" / "designs.zip") as archive:
        names = [name for name in archive.namelist() if name.endswith(".mtf")][::9]
        designs = [read_file(archive.read(name)).units[0] for name in names]
    results = [result for _, result in compared(designs, published, [])]
    assert len(results) > 250
    assert share([bv for _, bv, _ in results], 0) >= 0.99
    assert share([cost for _, _, cost in results], 0.01) >= 0.98
