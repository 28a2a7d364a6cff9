"""The company that sits out a league night."""

from campaigns.contracts.models import Bye, Contract
from campaigns.core import snapshots
from campaigns.core.models import Entry, Force
from campaigns.core.notify import send_news
from campaigns.core.operation import Operation
from campaigns.core.rights import players_of, require_between_battles
from campaigns.roster.models import Crew, Unit
from campaigns.roster.steps import pass_track


def give_bye(op: Operation, force: Force) -> Bye:
    bye = op.save(Bye(force=require_between_battles(force)))
    op.note(news := f"{force} has a bye, which counts as one track for repairs and healing.")
    send_news(op, news, page=op.campaign.url("contracts"), to=players_of(op, force))
    pass_track(op, force)
    return bye


def _take_back_time(op: Operation, bye: Bye) -> bool:
    """Only if the company has done nothing since, which may have relied on that time."""
    last = Entry.objects.filter(touches__subject=bye.force_id, touches__changed=True, undone_by=None).first()
    if last is None or not any(change["id"] == str(bye.pk) and change["before"] is None for change in last.changes):
        return False
    for change in reversed(last.changes):
        if issubclass(model := snapshots.model_of(change), Force | Unit | Crew):
            op.save(op.cache.any(model, change["id"]), **snapshots.values_before(change))
    return True


def withdraw_bye(op: Operation, contract: Contract) -> None:
    """Nobody has sat out a night whose contracts are all void."""
    bye = next((bye for bye in op.rows(Bye) if bye.pk == contract.bye_id), None)
    if bye and all(each.void for each in op.rows(Contract, bye=bye)):
        force = op.get(Force, bye.force_id)
        time = "are taken back" if _take_back_time(op, bye) else "stand, since it has acted on them"
        op.retire(bye)
        op.note(news := f"The league night is void, so {force} has no bye. The repairs and healing from it {time}.")
        send_news(op, news, page=op.campaign.url("contracts"), to=players_of(op, force))
