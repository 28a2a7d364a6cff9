from dataclasses import replace

from campaigns.catalogue.lookup import designs_called
from campaigns.catalogue.models import Design
from campaigns.catalogue.names import full_name, search_text, with_aliases
from campaigns.catalogue.starter import install_starter_designs, starter_units
from campaigns.formats.text import lines_of
from campaigns.formats.unit_lists import unit_list_in
from rules.units import Kind, Motive
from tests.formats.lists import REAL_MEGAMEK, REAL_MEKBAY, mekbay, mekbay_row, real_list


def test_the_figures_are_those_of_the_real_lists():
    real = {
        (unit.kind, full_name(unit.chassis, unit.model)): unit
        for name in (REAL_MEGAMEK, REAL_MEKBAY)
        for unit in unit_list_in(lines_of(real_list(name).read_bytes())).units
    }
    for unit in starter_units():
        assert unit == replace(real[unit.kind, unit.name.removesuffix(" (Sqd5)")], model=unit.model, build=unit.build)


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
