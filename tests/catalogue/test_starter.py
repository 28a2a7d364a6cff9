from dataclasses import replace
from importlib.resources import files

import pytest

from campaigns.catalogue.lookup import designs_called
from campaigns.catalogue.models import Design
from campaigns.catalogue.names import full_name, search_text, with_aliases
from campaigns.catalogue.starter import install_starter_designs, starter_units
from campaigns.catalogue.starter_builds import row_of
from campaigns.catalogue.weights import CODES, entries
from campaigns.formats.text import lines_of
from campaigns.formats.unit_lists import unit_list_in
from rules.builds.appraisal import appraise
from rules.builds.storage import dump
from rules.factions import FACTIONS
from rules.units import Kind, Motive
from tests.formats.lists import REAL_MEGAMEK, REAL_MEKBAY, mekbay, mekbay_row, real_list

TABLE = set((files("campaigns.catalogue") / "starter_builds.txt").read_text("utf-8").splitlines())


def test_the_figures_are_those_of_the_real_lists():
    real = {
        (unit.kind, full_name(unit.chassis, unit.model)): unit
        for name in (REAL_MEGAMEK, REAL_MEKBAY)
        for unit in unit_list_in(lines_of(real_list(name).read_bytes())).units
    }
    for unit in starter_units():
        assert unit == replace(real[unit.kind, unit.name.removesuffix(" (Sqd5)")], model=unit.model, build=unit.build)


def test_each_worked_bv_is_the_published_one():
    machines = [unit for unit in starter_units() if unit.kind in (Kind.MECH, Kind.VEHICLE)]
    assert [unit.name for unit in machines if not unit.build] == ["Phoenix Hawk PXH-3M"]
    assert len(machines) > 350
    for unit in (unit for unit in machines if unit.build):
        build = unit.built
        found = appraise(build)
        assert (found.bv.whole, build.tons, build.walk) == (unit.bv, unit.tons, unit.walk), unit.name
        # The vehicles' list is from before MegaMek changed the price of a power amplifier.
        assert found.cost.whole == pytest.approx(unit.cost, rel=0.001) or build.engine == "ice", unit.name
        assert row_of(unit.name, dump(build)) in TABLE


def test_every_mech_and_vehicle_has_weights_and_every_weight_a_design():
    weighted = {name for models in entries().values() for name in models}
    assert weighted == {unit.name for unit in starter_units() if unit.kind in (Kind.MECH, Kind.VEHICLE)}
    codes = {entry.code for models in entries().values() for given in models.values() for entry in given}
    assert CODES.keys() == FACTIONS.keys()
    assert codes <= {code for followed in CODES.values() for code in followed}


def test_every_kind_and_motive_type_is_there(starter):
    assert Design.objects.filter(starter=True, campaign=None).count() == len(starter_units())
    assert set(Design.objects.values_list("kind", flat=True)) == set(Kind)
    assert set(Design.objects.filter(kind="infantry").values_list("motive", flat=True)) == set(Motive)


def test_installing_again_only_looks(starter, django_assert_num_queries):
    with django_assert_num_queries(1):
        install_starter_designs()


def test_imported_figures_stay(load):
    load(mekbay(mekbay_row("Atlas", "AS7-D", tons=100, bv=1900)))
    install_starter_designs()
    atlas = Design.objects.get(name="Atlas AS7-D")
    assert (atlas.bv, atlas.starter) == (1900, True)


def test_an_older_sites_squads_gain_their_size_and_answer_to_their_old_names(starter):
    old, new = "Gnome Battle Armor", "Gnome Battle Armor (Sqd5)"
    gnome = Design.objects.get(name=new)
    search = with_aliases(search_text(gnome.kind, old, old, 5), ["dwarf"])
    Design.objects.filter(pk=gnome.pk).update(name=old, search=search)
    install_starter_designs()
    assert Design.objects.get(chassis=old).name == new
    assert designs_called(None, [old, new, "Dwarf"]) == dict.fromkeys([old, new, "Dwarf"], gnome)
