from uuid import UUID

from campaigns.core.pages import Asker, find, require_command
from campaigns.roster.models import Crew, Unit


def commanded_unit(asker: Asker, unit_id: UUID) -> Unit:
    unit = find(asker, Unit.objects.select_related("force", "crew"), unit_id)
    require_command(asker, unit.force)
    return unit


def commanded_crew(asker: Asker, crew_id: UUID) -> Crew:
    crew = find(asker, Crew.objects.select_related("force"), crew_id)
    require_command(asker, crew.force)
    return crew
