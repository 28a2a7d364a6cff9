from campaigns.miniatures.models import Collection
from tests.core.constraints import copy

BAD_WRITES = {"one_collection_a_member": lambda: copy(Collection)}
