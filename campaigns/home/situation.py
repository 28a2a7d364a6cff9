"""Where a campaign stands, read once, and what that asks of each member."""

from uuid import UUID

from campaigns.contracts.selectors import Cabinet, live_contracts
from campaigns.contracts.todos import contract_steps
from campaigns.core.approvals import may_answer
from campaigns.core.models import Approval, Campaign, Force, Member, Seat
from campaigns.core.notify import Wait
from campaigns.core.todos import Todo
from campaigns.core.together import read_together, wanted
from campaigns.market.models import Search
from campaigns.opposition.todos import opposition_steps
from campaigns.roster.selectors import rosters
from campaigns.strategic.models import StrategicGame
from campaigns.strategic.selectors import Boards
from campaigns.strategic.todos import strategic_steps
from campaigns.tracks.position import positions
from campaigns.tracks.todos import steps_for, steps_for_a_gm


class Situation:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        forces, members, self.seats, self.requests, self.searches, games = read_together(
            campaign.pk,
            wanted(Force, retired_too=True),
            wanted(Member, retired_too=True),
            wanted(Seat),
            wanted(Approval, status=Approval.Status.WAITING),
            wanted(Search, status=Search.LIVE),
            wanted(StrategicGame, over=False, void=False),
        )
        by_id = {row.pk: row for row in (*forces, *members)}
        for seat in self.seats:
            seat.member = by_id[seat.member_id]
        for request in self.requests:
            request.force, request.asker = by_id[request.force_id], by_id[request.asker_id]
        forces = [force for force in forces if not force.retired]
        self.positions = positions(campaign, rosters(campaign.rules, forces, owners=False))
        self.contracts, self.games = Cabinet(live_contracts(campaign.pk)), Boards(games[::-1])

    def seats_of(self, member: Member) -> dict[UUID, Seat]:
        return {seat.force_id: seat for seat in self.seats if seat.member_id == member.pk and member.plays}

    def queue(self, member: Member) -> list[Approval]:
        """The requests that they can answer."""
        own = self.seats_of(member)
        return [r for r in self.requests if may_answer(member, r) and not (r.asker == member and r.force_id in own)]

    def steps(self, member: Member) -> list[Todo]:
        seats = self.seats_of(member)
        own = [position for position in self.positions if position.force.pk in seats]
        steps = [*steps_for_a_gm(self.positions), *opposition_steps(self.positions)] if member.is_gm else []
        for position in own:
            steps += steps_for(position, member, seats[position.force.pk], self.requests, self.searches)
        others = list(contract_steps(self.contracts.seen_by(seats), member, own))
        others += strategic_steps(self.games.seen_by(seats), member)
        pressing = [step for step in others if step.icon != "clock" and step.button != "View" and not step.routine]
        return [*pressing, *steps, *(step for step in others if step not in pressing)]

    def waits(self, member: Member) -> list[Wait]:
        asked = [Wait(f"{r.force} asks to {r}", f"Asked by {r.asker}.", "Answer", r.path) for r in self.queue(member)]
        due = (step for step in self.steps(member) if step.path and step.icon != "clock" and not step.routine)
        return [*asked, *(Wait(step.title, step.detail, step.button, step.path) for step in due)]
