from scripts.timing.enemies import misses


def test_by_bv_nearly_every_enemy_from_the_starter_set_is_within_five_percent(game, force):
    found = list(misses(game.gm.call(), forces=8, budgets=10))
    assert len(found) == 80
    assert sum(miss <= 0.05 for miss in found) >= 76
