from campaigns.tracks.versus.models import SealedDeployment
from tests.core.constraints import copy

BAD_WRITES = {"one_sealed_deployment_a_side": lambda: copy(SealedDeployment)}
