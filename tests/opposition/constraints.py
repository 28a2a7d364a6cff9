from campaigns.opposition.models import Commander, Muster
from tests.core.constraints import copy

BAD_WRITES = {"one_muster_a_side": lambda: copy(Muster), "one_commander_a_fight": lambda: copy(Commander)}
