"""Imports that are cut off, or overtaken, between two batches."""

from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.db import connection

from campaigns.catalogue import staging, storing
from campaigns.catalogue.importing import SAVING, import_for_campaign, import_for_site
from campaigns.catalogue.models import Design, Import
from campaigns.catalogue.plans import Options
from campaigns.catalogue.selectors import known_to
from campaigns.core.audit import faults_in
from tests.catalogue.files import for_campaign, for_site, mtf, parcel
from tests.formats.lists import megamek, megamek_row

LIST = megamek(*(megamek_row(model=f"BGR-{number}", bv=1000) for number in (1, 2, 3)))


@pytest.fixture(autouse=True)
def one_row_a_batch(monkeypatch):
    monkeypatch.setattr(storing, "BATCH", 1)


def after_first_batch(step):
    return lambda stage, done, total: (stage, done) == (SAVING, 1) and step()


def cut_off():
    raise InterruptedError


def badgers(campaign):
    return known_to(campaign).filter(chassis="Badger").order_by("name")


def run(game, meter):
    return import_for_campaign(game.gm.call(), name="file", parcel=parcel(LIST), meter=meter)


@pytest.mark.parametrize("whose", ["site", "campaign"])
def test_no_transaction_spans_the_planning_or_two_batches(game, whose):
    outside, depths = len(connection.atomic_blocks), set()

    def meter(*told):
        depths.add(len(connection.atomic_blocks))

    run(game, meter) if whose == "campaign" else import_for_site(parcel(LIST), Options(), meter)
    assert (depths, badgers(game.campaign).count()) == ({outside}, 3)


def test_running_the_sites_again_finishes_it_and_a_renamed_design_keeps_its_figures(db):
    for_site(megamek(megamek_row(model="OLD-1", bv=777)))
    files = LIST, b"Badger OLD-1|Badger NEW-1"
    with pytest.raises(InterruptedError):
        import_for_site(parcel(*files), Options(), after_first_batch(cut_off))
    for_site(*files)
    assert [design.bv for design in badgers(None)] == [1000, 1000, 1000, 777]
    assert not for_site(*files)


@pytest.mark.parametrize("killed", [False, True])
def test_a_gms_shows_nothing_and_leaves_nothing(game, monkeypatch, killed):
    with monkeypatch.context() as patch:
        if killed:
            patch.setattr(staging, "_discard", nullcontext)
        with pytest.raises(InterruptedError):
            run(game, after_first_batch(cut_off))
    assert Design._base_manager.filter(chassis="Badger").count() == killed
    assert (list(badgers(game.campaign)), faults_in(game.campaign)) == ([], [])
    monkeypatch.setattr(staging, "ABANDONED_AFTER", timedelta(0))
    for_campaign(game, LIST)
    assert Design._base_manager.filter(chassis="Badger").count() == badgers(game.campaign).count() == 3
    assert Import._base_manager.filter(campaign=game.campaign).count() == 1


def test_one_that_is_overtaken_builds_on_the_other(game):
    others = [mtf()]
    run(game, after_first_batch(lambda: others and for_campaign(game, others.pop())))
    first = badgers(game.campaign).defer(None)[0]
    assert (first.bv, first.from_file, bool(first.build)) == (1000, True, True)
    assert faults_in(game.campaign) == []
