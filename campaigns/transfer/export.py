from campaigns.core.export import Copy, Exported
from campaigns.core.models import Member
from campaigns.transfer.models import Claim


def _hold_places(copy: Copy) -> None:
    """Whoever has yet to claim their place here is offered it on the next site too."""
    for claim in copy.rows(Claim, retired=False):
        copy.table(Member)[claim.member_id].present = True


TABLES = [Exported(Claim, carried=False, grants_access=True, finish=_hold_places)]
