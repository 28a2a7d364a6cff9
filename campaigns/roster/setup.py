from campaigns.core import approvals
from campaigns.core.watchers import WATCHERS
from campaigns.roster.company import CompanyWatcher
from campaigns.roster.construction.acceptance import ACCEPT
from campaigns.roster.refits import REFIT


def register() -> None:
    WATCHERS.append(CompanyWatcher())
    approvals.register(ACCEPT, REFIT)
