from functools import partial

import pytest

from campaigns.squads.models import Deed
from tests.races import at_once
from tests.squads.fights import ENEMY, WOUND, form, shoot, soldier, start, state


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_double_tap_counts_once_and_another_phones_shot_counts_too(cast):
    squad = form(cast.player, "Ours")
    fight, medic = start(cast.player, squad), soldier(squad, "Medic")
    taps = ((cast.player, "tap"), (cast.player, "tap"), (cast.gm, "other"))
    first, again, other = at_once(
        *(partial(shoot, person, fight, ENEMY, "heavy_gyro", medic, WOUND, key=key) for person, key in taps)
    )
    assert first == again != other
    assert [deed.number for deed in Deed.objects.all()] == [1, 2]
    assert state(fight, medic).health == "incapacitated"
