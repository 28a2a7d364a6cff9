from uuid import UUID

from campaigns.core.pages import CampaignRequest, find, require_command
from campaigns.roster.models import Crew, Unit


def commanded_unit(request: CampaignRequest, unit_id: UUID) -> Unit:
    unit = find(request, Unit.objects.select_related("force", "crew"), unit_id)
    require_command(request, unit.force)
    return unit


def commanded_crew(request: CampaignRequest, crew_id: UUID) -> Crew:
    crew = find(request, Crew.objects.select_related("force"), crew_id)
    require_command(request, crew.force)
    return crew
