"""The story's forms."""

import re
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.links import absolute
from campaigns.battles.models import Battle
from campaigns.core.fields import LineField, ProseField
from campaigns.core.form_pages import form_page
from campaigns.core.forms import ActionForm, ReasonForm, RequiredReasonForm
from campaigns.core.models import Force, Member, Seat
from campaigns.core.pages import CampaignRequest, campaign_view, find, require_gm
from campaigns.roster.models import Crew
from campaigns.story import actions
from campaigns.story.models import Award, PublicLink, WriteUp, chapter_path
from campaigns.story.reading import member_reader

plain_form = partial(form_page, priced=False, quiet=True, section="story")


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


@campaign_view
def write(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    battle, member = find(request, Battle, battle_id), request.member
    if not (member.is_gm or (member.plays and Seat.objects.filter(member=member, force__in=battle.sides).exists())):
        raise PermissionDenied(actions.NOT_THEIRS)
    if battle.status != Battle.Status.SETTLED and request.method != "POST":
        return redirect(battle.path)
    own = WriteUp.objects.filter(about=battle.pk, author=member).first()
    public = PublicLink.objects.filter(campaign=request.campaign).exists()

    def make_form(data: Any) -> WriteUpForm:
        # A GET previews nothing, since the text as it stands would be refused as unchanged.
        return WriteUpForm(data if request.method == "POST" or data is None else {}, initial={"text": own and own.text})

    return plain_form(
        request,
        actions.write_up,
        make_form,
        {"battle": battle},
        template="story/write.html",
        title=f"Write up {battle}",
        intro="The story has a public link, so anyone who has it can read this. It is signed there with your force's "
        "name, not yours."
        if public
        else "Everyone in the campaign can read it, and so can the public if a GM shares the story.",
        submit="Save",
        back=chapter_path(request.campaign.pk, battle.pk),
    )


@campaign_view
def take_down(request: CampaignRequest, writeup_id: UUID) -> HttpResponse:
    written = find(request, WriteUp, writeup_id)
    own = written.author_id == request.member.pk
    if not own:
        require_gm(request)
    return plain_form(
        request,
        actions.take_down,
        ReasonForm if own else RequiredReasonForm,
        {"written": written},
        title="Take this write-up down?",
        intro="It leaves the story. Undoing the journal's entry brings it back.",
        submit="Take it down",
        danger=True,
        back=request.campaign.url("story"),
    )


@campaign_view
def bestow(request: CampaignRequest, crew_id: UUID) -> HttpResponse:
    crew = find(request, Crew, crew_id)
    require_gm(request)
    intro = "An award is an honor, and changes nothing in play."
    return plain_form(
        request,
        actions.bestow,
        AwardForm,
        {"crew": crew},
        title=f"Decorate {crew}",
        intro=intro,
        submit="Bestow",
        back=crew,
    )


@campaign_view
def withdraw(request: CampaignRequest, award_id: UUID) -> HttpResponse:
    award = find(request, Award.objects.select_related("crew"), award_id)
    require_gm(request)
    return plain_form(
        request,
        actions.withdraw_award,
        RequiredReasonForm,
        {"award": award},
        title=f"Withdraw {award}?",
        submit="Withdraw",
        danger=True,
        back=award.crew,
    )


def _telltales(request: CampaignRequest) -> list[Force]:
    """The forces whose names would give an account's name away."""
    names = Member.objects.filter(campaign=request.campaign).values_list("name", flat=True)
    account = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)
    return [force for force in Force.objects.filter(campaign=request.campaign) if account.search(force.name)]


@campaign_view
def share(request: CampaignRequest) -> HttpResponse:
    link = PublicLink.objects.filter(campaign=request.campaign).first()
    address = absolute(request, link.path) if link else ""
    reader = member_reader(request, request.member)
    return reader.page("story/share.html", tab="share", address=address, telltales=_telltales(request))


@campaign_view
def publish(request: CampaignRequest) -> HttpResponse:
    require_gm(request)
    return plain_form(
        request,
        actions.publish,
        template="story/publish.html",
        telltales=_telltales(request),
        title="Make a public link?",
        submit="Make the link",
        back=request.campaign.url("story_share"),
    )


@campaign_view
def unpublish(request: CampaignRequest) -> HttpResponse:
    require_gm(request)
    return plain_form(
        request,
        actions.unpublish,
        title="Revoke the public link?",
        intro="It stops working at once, and for good. You can make a new one afterward.",
        submit="Revoke",
        danger=True,
        back=request.campaign.url("story_share"),
    )
