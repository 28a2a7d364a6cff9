"""What a track is worth to each force, for the editor's preview."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.core.models import Campaign, Force
from campaigns.core.versions import kept_by_force
from campaigns.roster.selectors import specs_of
from campaigns.tracks import generating
from campaigns.tracks.models import Track
from rules.generator.figures import Means, means_of, outlay, rewards_total
from rules.units import Formation
from rules.working import Worked, nearest

MOST_OUTLOOKS = 6


@dataclass(frozen=True)
class Outlook:
    outlay: Worked
    usual: int
    # The percentage of the rewards that pays for the outlay.
    needed: int | None


def outlooks(campaign: Campaign, forces: list[Force], track: Track) -> list[Outlook]:
    rules = campaign.rules

    def read(changed: list[Force]) -> Iterator[tuple[Force, Means]]:
        for force, specs in specs_of(changed).items():
            yield force, means_of(rules, specs, Formation(force.formation))

    by_force = kept_by_force(campaign, "tracks.means", forces[:MOST_OUTLOOKS], read)
    means = {force.name: each for force, each in by_force.items()}
    means = means or {name: generating.lance_means(rules, name) for name in generating.NEW_LANCES}
    found = []
    for name, each in means.items():
        spent = outlay(each, track.cost, track.share_percent).titled(name)
        needed = nearest(100 * spent.value / track.rewards) if track.rewards else None
        found.append(Outlook(spent, rewards_total(rules, each, track.cost, track.share_percent).whole, needed))
    return found
