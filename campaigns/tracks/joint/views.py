from uuid import UUID

from campaigns.core.commands import Visit, command
from campaigns.core.fields import WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.pages import commanded_force, find
from campaigns.core.tasks import Task
from campaigns.tracks.joint.actions import join_track
from campaigns.tracks.models import Purchase


class SharesForm(ActionForm):
    cost_share = WholeField(label="Your share of the cost, %", max_value=100)
    reward_share = WholeField(label="Your share of the rewards, %", max_value=100)


@command(
    "forces/<uuid:force_id>/join/<uuid:purchase_id>/", "join_track", "Join another force's track", "Tracks", SharesForm
)
def join(visit: Visit, force_id: UUID, purchase_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    lead = find(visit, Purchase.objects.select_related("battle", "force"), purchase_id)
    initial = {"cost_share": lead.cost_share // 2, "reward_share": lead.reward_share // 2}
    return Task(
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
