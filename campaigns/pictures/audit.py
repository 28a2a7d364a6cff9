from collections.abc import Iterator

from campaigns.core.models import Campaign, Force
from campaigns.pictures.models import Picture


def faults(campaign: Campaign) -> Iterator[str]:
    standing = Picture.objects.filter(campaign=campaign)
    if standing.filter(file=None).exists():
        yield "A picture has no file."
    worn = Force.objects.filter(campaign=campaign).exclude(own_emblem=None)
    if worn.exclude(own_emblem__in=standing.filter(kind=Picture.Kind.EMBLEM).values("pk")).exists():
        yield "A force wears an emblem that is not among the pictures."
