"""The suite's shortcuts must not hide a fault."""

from campaigns.core.audit import faults_in
from campaigns.core.models import Force
from tests import play
from tests.axe import violations
from tests.roster.checks import state
from tests.scenes import rolled_back, stage

PAGE = "<html lang=en><title>Test</title><main><h1>Test</h1><p>Plain words</p>{}</main>"


def test_axe_finds_faults_beside_text_that_has_passed(page):
    faults = {
        '<p style="color: #ccc">Plain words</p>': "color-contrast",
        '<div style="background: #222"><p>Plain words</p></div>': "color-contrast",
        '<div style="opacity: 0.2"><p>Plain words</p></div>': "color-contrast",
        "<input>": "label",
    }
    page.set_content(PAGE.format(""))
    assert violations(page) == ""
    for markup, rule in faults.items():
        page.set_content(PAGE.format(markup))
        assert rule in violations(page), markup


def test_a_scene_is_copied_exactly_and_only_onto_the_same_start(game):
    def scene():
        return stage("checked", lambda: play.field_force(game, game.rival))

    with rolled_back():
        played, rows = scene(), state()
    with rolled_back():
        assert not Force.objects.exists()
        assert (scene(), state(), faults_in(game.campaign)) == (played, rows, [])
    play.track(game)
    assert scene() != played
