"""The forms of game nights."""

from functools import partial
from typing import Any
from uuid import UUID

from campaigns.contracts.forms import LeagueForm
from campaigns.contracts.views import free_companies
from campaigns.core.api.shapes import Saved
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.models import Force, Member
from campaigns.core.pages import find, require_gm
from campaigns.core.tasks import Attempt, Done, Submission, Task
from campaigns.nights import actions, seating
from campaigns.nights.feed import reset_feed
from campaigns.nights.forms import AnswerForm, CancelForm, EditForm, PlanForm, TableForm
from campaigns.nights.models import Night, NightTable
from campaigns.nights.selectors import forces_coming

TAG = "Game nights"
NIGHT = "game-nights/<uuid:night_id>/"
TABLE = "game-nights/tables/<uuid:nighttable_id>/"

night_form = partial(Task, priced=False, section="nights")


@command("game-nights/new/", "night_new", "Plan a game night", TAG, PlanForm)
def plan(visit: Visit) -> Task:
    require_gm(visit)
    last = Night.objects.filter(campaign=visit.campaign).order_by("created_at").last()
    return night_form(
        actions.plan_night,
        partial(PlanForm, last=last, leagues="fortune" in visit.campaign.playing),
        template="nights/plan.html",
        title="Plan a game night",
        intro="Everyone is asked whether they are coming, and is reminded the day before.",
        bill_title="When",
        submit="Plan it",
        back=visit.campaign.url("nights"),
        back_label="Game nights",
    )


def _gms_night(visit: Visit, night_id: UUID) -> Night:
    night = find(visit, Night, night_id)
    require_gm(visit)
    if night.canceled and not visit.posted:
        raise NotOpen(night.path, f"{night} on {night.day} is canceled.")
    return night


def _has_later(night: Night) -> bool:
    later = Night.objects.filter(campaign=night.campaign_id, starts_at__gt=night.starts_at, canceled=False)
    return night.series is not None and later.filter(series=night.series).exists()


@command(f"{NIGHT}edit/", "night_edit", "Move or change a game night", TAG, EditForm)
def edit(visit: Visit, night_id: UUID) -> Task:
    night = _gms_night(visit, night_id)
    return night_form(
        actions.edit_night,
        partial(EditForm, night=night, has_later=_has_later(night)),
        {"night": night},
        edits=True,
        title=f"Change {night}",
        intro="The answers stand. If its time or place changes, those who are coming are told.",
        submit="Save",
        back=night,
        quiet=True,
    )


@command(f"{NIGHT}cancel/", "night_cancel", "Cancel a game night", TAG, CancelForm)
def cancel(visit: Visit, night_id: UUID) -> Task:
    night = _gms_night(visit, night_id)
    return night_form(
        actions.cancel_night,
        partial(CancelForm, has_later=_has_later(night)),
        {"night": night},
        title=f"Cancel {night} on {night.day}?",
        intro="Those who are coming are told. Its battles and contracts stay as they are.",
        submit="Cancel the night",
        danger=True,
        back=night,
        quiet=True,
    )


@command(f"{NIGHT}answer/", "night_answer", "Say whether you are coming", TAG, AnswerForm)
def answer(visit: Visit, night_id: UUID) -> Task:
    night = find(visit, Night, night_id)
    if not (night.open or visit.posted):
        raise NotOpen(night.path, f"{night} on {night.day} is {'canceled' if night.canceled else 'over'}.")
    return night_form(
        actions.answer_night,
        AnswerForm,
        {"night": night},
        template="nights/answer.html",
        title=f"Are you coming to {night}?",
        intro=f"{actions.where_and_when(night)}.",
        back=night,
        quiet=True,
    )


def _table_form(visit: Visit, night: Night, table: NightTable | None, **options: Any) -> Task:
    forces = Force.objects.filter(campaign=visit.campaign, stage=Force.Stage.ACTIVE)
    return night_form(
        seating.set_table,
        partial(TableForm, forces=list(forces), coming=forces_coming(night), table=table),
        {"night": night, "table": table},
        template="nights/table.html",
        intro="A force plays at one table, so it leaves any other. The table shows the battle that its forces are in.",
        table=table,
        back=night,
        quiet=True,
        **options,
    )


@command(f"{NIGHT}tables/new/", "night_table_new", "Add a table to a game night", TAG, TableForm)
def add_table(visit: Visit, night_id: UUID) -> Task:
    return _table_form(visit, _gms_night(visit, night_id), None, title="Add a table", submit="Add it")


@command(TABLE, "night_table", "Change a game night's table", TAG, TableForm)
def change_table(visit: Visit, nighttable_id: UUID) -> Task:
    table = find(visit, NightTable, nighttable_id)
    return _table_form(visit, _gms_night(visit, table.night_id), table, title=str(table), submit="Save", edits=True)


@command(f"{TABLE}remove/", "night_table_remove", "Remove a game night's table", TAG)
def remove_table(visit: Visit, nighttable_id: UUID) -> Task:
    table = find(visit, NightTable, nighttable_id)
    return night_form(
        seating.remove_table,
        fixed={"table": table},
        title=f"Remove table {table.number}?",
        intro="Its battle or contract stays as it is.",
        submit="Remove it",
        danger=True,
        back=_gms_night(visit, table.night_id),
        quiet=True,
    )


@command(f"{NIGHT}seat/", "night_seat", "Set a game night's tables from the answers", TAG)
def seat(visit: Visit, night_id: UUID) -> Task:
    night = _gms_night(visit, night_id)
    return night_form(
        seating.seat_everyone,
        fixed={"night": night},
        title="Set the tables",
        intro="Each force whose player said yes gets a table. Those in one battle or contract share it.",
        submit="Set them",
        back=night,
    )


@command(f"{NIGHT}pair/", "night_pair", "Pair those who are coming to a league night", TAG, LeagueForm)
def pair(visit: Visit, night_id: UUID) -> Task:
    night = _gms_night(visit, night_id)
    (free, busy), coming = free_companies(visit), forces_coming(night)
    ticked = [force for force in free if force.pk in coming and not force.in_battle]
    return Task(
        seating.pair_night,
        partial(LeagueForm, rules=visit.campaign.rules, free=free, ticked=ticked),
        {"night": night},
        title=f"Pair {night}",
        intro=" ".join(["Those who said yes are ticked. Each pair gets a contract and a table.", *busy]),
        submit="Pair and roll",
        back=night,
        section="nights",
    )


class FeedTask(Task):
    """It changes nothing in the campaign, so it works in an archived one too."""

    def __init__(self, member: Member, **context: Any) -> None:
        super().__init__(None, **context)
        self.member = member

    def attempt(self, submission: Submission) -> Attempt:
        result = Attempt(self.make_form(submission.data))
        if submission.commits:
            reset_feed(self.member, submission.call.key)
            summary = "Your calendar has a new address. The old one no longer works."
            result.done = Done(summary, self.member.campaign.url("calendar"))
        return result


@command(
    "calendar/revoke/",
    "calendar_revoke",
    "Revoke your calendar's address",
    TAG,
    answers=[Saved],
    previews=False,
    takes_word=False,
)
def revoke_feed(visit: Visit) -> Task:
    return FeedTask(
        visit.member,
        title="Revoke your calendar's address?",
        intro="It stops working at once, and for good. You get a new one, to subscribe to again.",
        submit="Revoke",
        danger=True,
        back=visit.campaign.url("calendar"),
        back_label="Your calendar",
        quiet=True,
        section="nights",
    )
