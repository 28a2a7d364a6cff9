from contextlib import suppress

import pytest

from campaigns.core.models import Entry, Force
from campaigns.roster.selectors import rosters
from campaigns.story import history
from campaigns.story.history import READY, WHOLE
from rules.refusal import Refusal
from tests.site.moves import MOVES, Mover, set_the_table


@pytest.mark.django_db
def test_after_random_play_the_lines_pass_through_what_stood_and_through_nothing_undone():
    cast = set_the_table("chaos")
    mover, seen = Mover(cast, 1, MOVES), {}
    for _ in range(150):
        action, person, arguments = mover.choose()
        with suppress(Refusal):
            entry = action(mover.call(person), **arguments)
            seen[entry.number] = {
                (each.force.pk, measure): value
                for each in rosters(cast.campaign.rules, Force.objects.exclude(stage="building"))
                for measure, value in (
                    (READY, sum(unit.bv or 0 for unit in each.ready)),
                    (WHOLE, each.bv.value),
                    *((purse, getattr(each.force, purse)) for purse in ("wp", "sp", "cbills", "debt")),
                )
            }
    forces = list(Force.objects.all())
    series = history.purses(forces) | history.strengths(cast.campaign, forces)
    undone = dict(Entry.objects.exclude(undone_by=None).values_list("number", "undone_by__number"))
    clear = [number for number in seen if not any(start <= number < end for start, end in undone.items())]
    assert undone
    assert len(clear) > 10
    for number in clear:
        assert {key: series[key].after(number) for key in seen[number]} == seen[number], number
    assert not {number for each in series.values() for number in each.entries} & set(undone)
