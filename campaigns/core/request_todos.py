"""The requests that a member's forces have made, and that wait for someone else."""

from collections.abc import Iterator

from campaigns.core.approvals import may_answer
from campaigns.core.models import Member
from campaigns.core.situation import Situation
from campaigns.core.todos import Rank, Todo


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    for force in situation.forces_of(member):
        for request in situation.requests_of(force):
            if not may_answer(member, request) or request.asker_id == member.pk:
                yield Todo(
                    "clock",
                    "Waiting for a partner or a GM" if request.by_consent else "Waiting for a GM",
                    f"{force} asks to {request}.",
                    "View",
                    request.path,
                    waits_for_others=True,
                    rank=Rank.REQUEST,
                    force=force,
                    about=request.pk,
                )
