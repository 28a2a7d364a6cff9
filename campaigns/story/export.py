from campaigns.core.export import Copy, Exported
from campaigns.core.models import Force
from campaigns.story.history import strengths
from campaigns.story.models import Award, Dating, PastStrength, PublicLink, WriteUp


def _chart_strengths(copy: Copy) -> None:
    """The story draws them from the snapshots, which stay behind."""
    forces, points = copy.rows(Force, retired=False), []
    histories = strengths(copy.campaign, forces)
    for force in forces:
        for measure in sorted(measure for pk, measure in histories if pk == force.pk):
            series = histories[force.pk, measure]
            points += [
                PastStrength(force=force, measure=measure, entry=entry, value=value)
                for entry, value in zip(series.entries, series.values, strict=True)
            ]
    copy.replace(PastStrength, points)


TABLES = [
    Exported(WriteUp),
    Exported(Award),
    Exported(Dating),
    Exported(PublicLink, carried=False, grants_access=True),
    Exported(PastStrength, via="force__campaign", finish=_chart_strengths),
]
