from uuid import UUID

from django.http import HttpResponse

from campaigns.core.fields import WholeField
from campaigns.core.form_pages import form_page
from campaigns.core.forms import ActionForm
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force, find
from campaigns.tracks.joint.actions import join_track
from campaigns.tracks.models import Purchase


class SharesForm(ActionForm):
    cost_share = WholeField(label="Your share of the cost, %", max_value=100)
    reward_share = WholeField(label="Your share of the rewards, %", max_value=100)


@campaign_view
def join(request: CampaignRequest, force_id: UUID, purchase_id: UUID) -> HttpResponse:
    force = commanded_force(request, force_id)
    lead = find(request, Purchase.objects.select_related("battle", "force"), purchase_id)
    initial = {"cost_share": lead.cost_share // 2, "reward_share": lead.reward_share // 2}
    return form_page(
        request,
        join_track,
        lambda data: SharesForm(data, initial=initial),
        {"force": force, "battle": lead.battle},
        title=f"Join {lead.force} on {lead}",
        intro=f"Your shares come out of theirs, so the players of {lead.force} or a GM must agree.",
        submit="Ask to join",
        back=lead.battle,
        force=force,
        section="tracks",
    )
