from campaigns.opposition.models import Muster
from tests.core.constraints import copy

BAD_WRITES = {"one_muster_a_side": lambda: copy(Muster)}
