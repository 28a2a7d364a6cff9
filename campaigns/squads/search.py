from collections.abc import Iterator

from campaigns.core.models import Member
from campaigns.core.search import MOST_HITS, Hit, matching
from campaigns.squads.models import Firefight, Squad


def search(member: Member, text: str) -> Iterator[Hit]:
    if "ambush" not in member.campaign.playing:
        return
    named = matching(text, "name")
    for squad in Squad.objects.filter(named, campaign=member.campaign_id).select_related("force")[:MOST_HITS]:
        yield Hit("Squads", squad.name, squad.force.name if squad.force else "", squad.path)
    for firefight in Firefight.objects.filter(named, campaign=member.campaign_id)[:MOST_HITS]:
        yield Hit("Firefights", firefight.name, "", firefight.path)
