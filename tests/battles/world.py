from campaigns.battles.foes import foes_of
from campaigns.opposition.actions import add_npc, reveal_muster
from campaigns.opposition.models import NpcUnit
from tests import play
from tests.opposition.sides import muster_of


def furnish(world):
    """A battle with a sheet to copy on each side."""
    cast = world.cast
    battle = play.engage(cast, play.field_force(cast, cast.player, "On paper", play.LANCE[:1] * world.size))
    enemy = {"design": play.design(cast, "Jenner JR7-D"), "gunnery": 4, "piloting": 5, "extra": False}
    add_npc(cast.gm.call(), battle=battle, side="opposing", **enemy)
    reveal_muster(cast.gm.call(), muster=muster_of(battle))
    world.combinations["report_sheet"] = {"mech": (battle, battle.deployments.first().unit)}
    world.combinations["report_enemy_sheet"] = {"mech": (battle, NpcUnit.objects.get(pk=foes_of(battle)[0].id))}
    world.combinations["report_together"] = {state: (world.rows["battle"][state],) for state in ("filed", "settled")}
