from collections import Counter
from collections.abc import Iterator

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign
from campaigns.opposition.models import Commander, Muster, NpcUnit


def faults(campaign: Campaign) -> Iterator[str]:
    """No line names a unit, which may be hidden."""
    for orphan in Muster.objects.filter(campaign=campaign, battle__retired=True):
        yield f"The generated force {orphan.pk} has outlived its battle."
    for named in Commander.objects.filter(campaign=campaign, battle__retired=True):
        yield f"The enemy's commander {named.pk} has outlived their battle."
    for orphan in Muster.objects.filter(campaign=campaign, enemy__retired=True):
        yield f"The generated force {orphan.pk} has outlived its named enemy."
    returned = NpcUnit.objects.filter(campaign=campaign, first__isnull=False).values_list("muster", "first")
    for (muster, _), times in Counter(returned).items():
        if times > 1:
            yield f"One survivor returns {times} times in the generated force {muster}."
    units = list(NpcUnit.objects.filter(campaign=campaign).values_list("pk", "muster", "number", "muster__retired"))
    numbers = Counter((muster, number) for _, muster, number, _ in units)
    for pk, muster, number, orphaned in units:
        if orphaned:
            yield f"The generated unit {pk} has outlived its force."
        if numbers[muster, number] > 1:
            yield f"The generated unit {pk} shares its number with another."
    if not units:
        return
    deeds: Counter[tuple[str, str]] = Counter()
    settled = Battle.objects.filter(campaign=campaign, status=Battle.Status.SETTLED)
    for filed in settled.values_list("report", flat=True):
        deeds.update(("killed", victim["foe"]) for victim in filed.get("victims", ()))
        deeds.update(("captured", each["foe"]) for each in filed.get("captures", ()) if "foe" in each)
    for (deed, foe), times in deeds.items():
        if times > 1:
            yield f"The generated unit {foe} was {deed} {times} times."
