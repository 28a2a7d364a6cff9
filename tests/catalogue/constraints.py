from campaigns.catalogue.models import AssignmentTable
from tests.core.constraints import copy

BAD_WRITES = {"one_site_table": lambda: [copy(AssignmentTable, campaign=None, key="twice") for _ in range(2)]}
