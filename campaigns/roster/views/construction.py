from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.core.access import commands
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.force_actions import being_entered
from campaigns.core.forms import ActionForm, ReasonForm
from campaigns.core.models import Approval, Force, Seat
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force, find, page
from campaigns.core.tasks import Task
from campaigns.roster.construction import acceptance, planning, rolling
from campaigns.roster.construction.steps import cost_of
from campaigns.roster.forms.construction import BookResultForm, PlanForm, ReplanForm, RollDesignForm
from campaigns.roster.models import Unit
from campaigns.roster.ready_made import take_ready_made
from campaigns.roster.selectors import decline_reasons, may_handle, roster_of
from campaigns.roster.views.lookup import commanded_unit
from rules.working import Worked


@dataclass(frozen=True)
class Share:
    """One player's CP, and what they have built."""

    seat: Seat
    units: list[tuple[Unit, Worked]]
    editable: bool

    @property
    def spent(self) -> Fraction:
        return Fraction(sum(unit.cp_halves for unit, _ in self.units), 2)

    @property
    def budget(self) -> Fraction:
        return self.spent + self.seat.cp_left


def _building(force: Force) -> dict[str, Any]:
    return {"back": force.url("build"), "back_label": force.name, "section": "force"}


@campaign_view
def build(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force, member, rules = find(request, Force, force_id), request.member, request.campaign.rules
    roster, may = roster_of(rules, force), commands(member, force)
    shares = []
    for seat in sorted(force.seats.select_related("member"), key=lambda seat: seat.member != member):
        own = (unit for unit in roster.planned if unit.owner_id == seat.member_id)
        units = [(unit, cost_of(rules, unit, unit.crew).titled("Cost")) for unit in own if unit.crew]
        if units or seat.cp:
            shares.append(Share(seat, units, may and (member.is_gm or seat.member == member)))
    if not shares and not force.building:
        return redirect(force.path)
    editable = [unit for share in shares if share.editable for unit, _ in share.units]
    asked = Approval.objects.filter(force=force, kind__in=acceptance.FINISHING)
    building_own = any(share.seat.member == member for share in shares)
    lance_cp = planning.standard_lance_cp(rules)
    unbuilt = any(
        share.seat.member == member and not share.units and share.seat.cp_left >= lance_cp for share in shares
    )
    requests = [each for each in asked if not building_own or acceptance.covers(each, member.pk)]
    declined = [each for each in requests[-1:] if each.status == Approval.Status.DECLINED]
    awaited = roster.planned if force.building else editable
    return page(
        request,
        "roster/build.html",
        force=force,
        roster=roster,
        shares=shares,
        commands=may,
        offer_ready_made=may
        and not being_entered(force)
        and (unbuilt if rules.economy.has_cp else not roster.everything),
        lance_cp=lance_cp,
        entering=being_entered(force),
        outfitting=not (rules.economy.has_cp or force.carried_over),
        most_units=rules.economy.most_units,
        to_roll=any(unit.awaits == Unit.Awaits.ROLL for unit in editable),
        complete=bool(roster.everything if force.building else editable) and not any(unit.awaits for unit in awaited),
        waiting=next((each for each in requests if each.status == Approval.Status.WAITING), None),
        declined=declined,
        why_declined="".join(decline_reasons(declined).values()),
        returnable=[unit for unit in roster.units if may and may_handle(member, unit)],
        section="force",
    )


@command("forces/<uuid:force_id>/build/unit/", "plan", "Plan a unit with CP", "Forces", PlanForm)
def plan(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    if not visit.campaign.rules.economy.has_cp:
        raise NotOpen(force.url("build"))
    return Task(
        planning.plan_unit,
        partial(PlanForm, campaign=visit.campaign, force=force, member=visit.member, owner=visit.query.get("owner")),
        {"force": force},
        title="Add a unit",
        intro="Choose its kind and its crew now. Its design is rolled afterward.",
        submit="Add the unit",
        **_building(force),
    )


@command("forces/<uuid:force_id>/build/lance/", "plan_lance", "Plan a standard lance", "Forces")
def standard_lance(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    if not visit.campaign.rules.economy.has_cp:
        raise NotOpen(force.url("build"))
    return Task(
        planning.plan_standard_lance,
        fixed={"force": force},
        title="The standard lance",
        intro="A heavy 'Mech with a 3/4 pilot, and three medium 'Mechs with 4/5 pilots. "
        "This is the rules' printed example for 73 CP, so it is four 'Mechs even for a force of Stars or Level IIs.",
        submit="Take it",
        priced=False,
        **_building(force),
    )


@command("forces/<uuid:force_id>/build/ready-made/", "ready_made", "Take a ready-made lance", "Forces")
def ready_made(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    return Task(
        take_ready_made,
        fixed={"force": force},
        title="A ready-made lance",
        intro="Four 'Mechs from your force's own tables, with their pilots.",
        submit="Take it",
        priced=False,
        **_building(force),
    )


@command("units/<uuid:unit_id>/plan/", "replan", "Change a planned unit's crew", "Forces", ReplanForm)
def replan(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    if not unit.provisional:
        raise NotOpen(unit.path)
    form = partial(ReplanForm, campaign=visit.campaign, unit=unit)
    return Task(
        planning.replan_crew,
        form,
        {"unit": unit},
        edits=True,
        title=f"Crew of {unit}",
        submit="Save",
        **_building(unit.force),
    )


@command("units/<uuid:unit_id>/remove/", "plan_drop", "Drop a planned unit", "Forces", ReasonForm)
def drop(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    return Task(
        planning.drop_plan,
        ReasonForm if visit.member.is_gm and unit.awaits != Unit.Awaits.ROLL else ActionForm,
        {"unit": unit},
        title=f"Remove {unit}?",
        intro="Its CP go back to its owner." if unit.provisional else "",
        submit="Remove",
        danger=True,
        priced=False,
        **_building(unit.force),
    )


@command("units/<uuid:unit_id>/roll/", "plan_roll", "Roll a planned unit's design", "Forces", RollDesignForm)
def roll(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    return Task(
        rolling.roll_design,
        partial(RollDesignForm, campaign=visit.campaign, force=unit.force, unit=unit),
        {"unit": unit},
        title=f"Roll for the {unit.sort}",
        intro="A D-rated design from your own table is certain. For anything better you get one attempt.",
        submit="Roll",
        **_building(unit.force),
    )


@command("forces/<uuid:force_id>/build/roll/", "roll_all", "Roll every planned unit's design", "Forces")
def roll_all(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    return Task(
        rolling.roll_remaining,
        fixed={"force": force},
        title="Roll all the designs",
        intro="To try for a better or a specific design, go back and roll that unit by itself first.",
        submit="Roll",
        **_building(force),
    )


@command(
    "units/<uuid:unit_id>/book/", "plan_book", "Enter a planned unit's design from a book", "Forces", BookResultForm
)
def book_result(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    return Task(
        rolling.enter_design,
        partial(BookResultForm, campaign=visit.campaign, kind=unit.kind, weight_class=unit.spec.weight_class or ""),
        {"unit": unit},
        title="Enter the result from your book",
        intro=f"{unit.origin}.",
        submit="Enter the design",
        quiet=True,
        priced=False,
        **_building(unit.force),
    )


@command("forces/<uuid:force_id>/build/finish/", "submit", "Finish building a force", "Forces")
def submit(visit: Visit, force_id: UUID) -> Task:
    force, intro = commanded_force(visit, force_id), "A GM looks the force over and accepts it."
    if visit.campaign.rules.economy.has_cp and not being_entered(force):
        intro += (
            " Construction Points that are left then are lost, so a partner who has some is asked first."
            " A player who has built nothing keeps theirs."
        )
    return Task(
        acceptance.submit_force,
        fixed={"force": force},
        title="Finish building",
        intro=intro,
        submit="Finish",
        **_building(force),
    )
