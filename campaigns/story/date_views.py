"""The form for the in-game date."""

from functools import partial

from django import forms

from campaigns.core.commands import Visit, command
from campaigns.core.fields import WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.pages import require_gm
from campaigns.core.tasks import Task
from campaigns.story.chapters import chronicle
from campaigns.story.dating import set_date

MOST_DAYS = 1000


class DateForm(ActionForm):
    day = forms.DateField(
        label="Date",
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages={"invalid": "Enter a date, such as 3067-04-21."},
    )
    beginning = forms.BooleanField(label="The campaign began then: date every battle anew", required=False)
    track_days = WholeField(label="Days for a track", max_value=MOST_DAYS)
    contract_days = WholeField(label="Days for a contract", max_value=MOST_DAYS)


@command("story/date/", "story_date", "Set the in-game date", "Story", DateForm)
def set_the_date(visit: Visit) -> Task:
    require_gm(visit)
    now = chronicle(visit.campaign).calendar
    shown = {"day": now.today, "track_days": now.track_days, "contract_days": now.contract_days}
    return Task(
        set_date,
        partial(DateForm, initial=shown),
        edits=True,
        title="The in-game date",
        intro="Battles advance it. Forces campaign side by side, so a round of tracks takes as long as one track.",
        submit="Set the date",
        back=visit.campaign.url("story"),
        section="story",
    )
