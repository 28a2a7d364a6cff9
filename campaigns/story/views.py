"""The story's forms."""

import re
from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from accounts.links import absolute
from campaigns.battles.models import Battle
from campaigns.core.access import speaks_for_any
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.fields import LineField, ProseField
from campaigns.core.forms import ActionForm, ReasonForm, RequiredReasonForm
from campaigns.core.models import Force, Member
from campaigns.core.pages import Asker, CampaignRequest, campaign_view, find, require_gm
from campaigns.core.tasks import Task
from campaigns.roster.models import Crew
from campaigns.story import actions
from campaigns.story.models import Award, PublicLink, WriteUp, chapter_path
from campaigns.story.reading import member_reader

plain_form = partial(Task, priced=False, quiet=True, section="story")


class WriteUpForm(ActionForm):
    text = ProseField(
        label="Your write-up",
        max_length=actions.LONGEST_WRITE_UP,
        rows=14,
        required=True,
        help_text="Markdown: *italic*, **bold**, # a heading, - a list, > a quotation, [a link](https://example.org). "
        "HTML stays plain text, and a picture becomes a link.",
    )


class AwardForm(ActionForm):
    title = LineField(label="Award", max_length=60, help_text="Such as Order of the Last Ditch.")
    citation = LineField(label="Citation", max_length=300, required=False, help_text="What it is for.")


@command("story/battles/<uuid:battle_id>/write/", "story_write", "Write up a battle", "Story", WriteUpForm)
def write(visit: Visit, battle_id: UUID) -> Task:
    battle, member = find(visit, Battle, battle_id), visit.member
    if not speaks_for_any(member, battle.sides):
        raise PermissionDenied(actions.NOT_THEIRS)
    if battle.status != Battle.Status.SETTLED and not visit.posted:
        raise NotOpen(battle.path)
    own = WriteUp.objects.filter(about=battle.pk, author=member).first()
    public = PublicLink.objects.filter(campaign=visit.campaign).exists()
    return plain_form(
        actions.write_up,
        partial(WriteUpForm, initial={"text": own and own.text}),
        {"battle": battle},
        template="story/write.html",
        edits=True,
        title=f"Write up {battle}",
        intro="The story has a public link, so anyone who has it can read this. It is signed there with your force's "
        "name, not yours."
        if public
        else "Everyone in the campaign can read it, and so can the public if a GM shares the story.",
        submit="Save",
        back=chapter_path(visit.campaign.pk, battle.pk),
    )


@command("story/write-ups/<uuid:writeup_id>/take-down/", "story_take_down", "Take a write-up down", "Story", ReasonForm)
def take_down(visit: Visit, writeup_id: UUID) -> Task:
    written = find(visit, WriteUp, writeup_id)
    own = written.author_id == visit.member.pk
    if not own:
        require_gm(visit)
    return plain_form(
        actions.take_down,
        ReasonForm if own else RequiredReasonForm,
        {"written": written},
        title="Take this write-up down?",
        intro="It leaves the story. Undoing the journal's entry brings it back.",
        submit="Take it down",
        danger=True,
        back=visit.campaign.url("story"),
    )


@command("crews/<uuid:crew_id>/award/", "story_bestow", "Bestow an award", "Story", AwardForm)
def bestow(visit: Visit, crew_id: UUID) -> Task:
    crew = find(visit, Crew, crew_id)
    require_gm(visit)
    intro = "An award is an honor, and changes nothing in play."
    return plain_form(
        actions.bestow,
        AwardForm,
        {"crew": crew},
        title=f"Decorate {crew}",
        intro=intro,
        submit="Bestow",
        back=crew,
    )


@command("awards/<uuid:award_id>/withdraw/", "story_withdraw", "Withdraw an award", "Story", RequiredReasonForm)
def withdraw(visit: Visit, award_id: UUID) -> Task:
    award = find(visit, Award.objects.select_related("crew"), award_id)
    require_gm(visit)
    return plain_form(
        actions.withdraw_award,
        RequiredReasonForm,
        {"award": award},
        title=f"Withdraw {award}?",
        submit="Withdraw",
        danger=True,
        back=award.crew,
    )


def _telltales(asker: Asker) -> list[Force]:
    """The forces whose names would give an account's name away."""
    names = Member.objects.filter(campaign=asker.campaign).values_list("name", flat=True)
    account = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)
    return [force for force in Force.objects.filter(campaign=asker.campaign) if account.search(force.name)]


@campaign_view
def share(request: CampaignRequest) -> HttpResponse:
    link = PublicLink.objects.filter(campaign=request.campaign).first()
    address = absolute(request, link.path) if link else ""
    reader = member_reader(request, request.member)
    return reader.page("story/share.html", tab="share", address=address, telltales=_telltales(request))


@command("story/share/new/", "story_publish", "Make the story public", "Story")
def publish(visit: Visit) -> Task:
    require_gm(visit)
    return plain_form(
        actions.publish,
        template="story/publish.html",
        telltales=_telltales(visit),
        title="Make a public link?",
        submit="Make the link",
        back=visit.campaign.url("story_share"),
    )


@command("story/share/revoke/", "story_unpublish", "Revoke the story's public link", "Story")
def unpublish(visit: Visit) -> Task:
    require_gm(visit)
    return plain_form(
        actions.unpublish,
        title="Revoke the public link?",
        intro="It stops working at once, and for good. You can make a new one afterward.",
        submit="Revoke",
        danger=True,
        back=visit.campaign.url("story_share"),
    )
