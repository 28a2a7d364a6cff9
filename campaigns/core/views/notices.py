"""Each member's choice of notifications, and the GM's view of the outbox."""

from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.core import notice_actions
from campaigns.core.commands import Visit, command
from campaigns.core.forms import ActionForm
from campaigns.core.letters import UNSUBSCRIBE
from campaigns.core.models import Letter, Member, NoMail, Webhook
from campaigns.core.models.notices import Topic
from campaigns.core.pages import CampaignRequest, campaign_view, page, require_gm
from campaigns.core.tasks import Task

LATEST_LETTERS = 20


@campaign_view
def notifications(request: CampaignRequest) -> HttpResponse:
    member, muted = request.member, NoMail.objects.filter(member=request.member)
    if request.POST.get("mail") in ("on", "off"):
        if request.POST["mail"] == "on":
            muted.delete()
        else:
            NoMail.objects.get_or_create(member=member)
        messages.success(request, f"Mail from this campaign is {request.POST['mail']}.")
        return redirect(request.path)
    letters = Letter.objects.filter(campaign=request.campaign).select_related("member").order_by("-id")
    latest = list(letters[:LATEST_LETTERS]) if member.is_gm else []
    hook = Webhook.objects.filter(campaign=request.campaign).first()
    fault = hook.fault if hook else ""
    return page(
        request,
        "core/notifications.html",
        sends_mail=settings.SENDS_MAIL,
        muted=muted.exists(),
        connected=hook is not None,
        fault=fault,
        heard=[topic.label for topic in Topic if hook and hook.hears(topic)],
        letters=latest,
        failures=any(letter.error and (letter.member_id or not fault) for letter in latest),
        section="notifications",
    )


def _back(visit: Visit) -> dict[str, Any]:
    return {
        "back": visit.campaign.url("notifications"),
        "back_label": "Notifications",
        "quiet": True,
        "section": "notifications",
    }


class WebhookForm(ActionForm):
    address = forms.CharField(
        label="Webhook address",
        max_length=300,
        help_text="In Discord: Edit Channel, Integrations, Webhooks, New Webhook, Copy Webhook URL.",
        widget=forms.TextInput(attrs={"autocomplete": "off", "inputmode": "url"}),
    )
    thread = forms.CharField(
        label="Thread (optional)",
        required=False,
        max_length=200,
        help_text="To post in a thread, choose Copy Link on it. A forum channel needs the link to one of its posts.",
        widget=forms.TextInput(attrs={"autocomplete": "off", "inputmode": "url"}),
    )


@command("notifications/discord/", "discord_connect", "Connect a Discord channel", "Campaign", WebhookForm)
def connect(visit: Visit) -> Task:
    require_gm(visit)
    return Task(
        notice_actions.connect_discord,
        WebhookForm,
        {"origin": visit.origin},
        title="Connect a Discord channel",
        intro="Warchest posts the news, and who is needed for what. It never posts a secret, and pings nobody.",
        submit="Connect",
        **_back(visit),
    )


class TopicsForm(ActionForm):
    topics = forms.MultipleChoiceField(
        label="Post", choices=Topic.choices, required=False, widget=forms.CheckboxSelectMultiple({"layout": "rows"})
    )


@command("notifications/discord/topics/", "discord_topics", "Choose what Discord hears", "Campaign", TopicsForm)
def choose_topics(visit: Visit) -> Task:
    require_gm(visit)
    hook = Webhook.objects.filter(campaign=visit.campaign).first() or Webhook()
    return Task(
        notice_actions.choose_topics,
        partial(TopicsForm, initial={"topics": [topic.value for topic in Topic if hook.hears(topic)]}),
        title="What Discord hears",
        intro="Whoever can read the channel sees these, photos included. Nothing sealed or hidden is ever posted.",
        submit="Save",
        **_back(visit),
    )


@command("notifications/discord/off/", "discord_disconnect", "Disconnect Discord", "Campaign")
def disconnect(visit: Visit) -> Task:
    require_gm(visit)
    action = notice_actions.disconnect_discord
    return Task(action, title="Disconnect Discord?", submit="Disconnect", danger=True, **_back(visit))


@command("notifications/again/", "send_again", "Send failed notifications again", "Campaign")
def send_again(visit: Visit) -> Task:
    require_gm(visit)
    action = notice_actions.send_again
    return Task(action, title="Send what failed again?", submit="Send again", **_back(visit))


@require_http_methods(["GET", "HEAD", "POST"])
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    """It needs no sign-in: nobody proves an address, so the mail may have reached a stranger."""
    try:
        member = get_object_or_404(Member, pk=UNSUBSCRIBE.unsign(token))
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":
        NoMail.objects.get_or_create(member=member)
    return render(request, "core/stop_mail.html", {"stopped": NoMail.objects.filter(member=member).exists()})
