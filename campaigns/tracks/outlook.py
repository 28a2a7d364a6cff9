"""What a track is worth to each force, for the editor's preview."""

from dataclasses import dataclass

from campaigns.core.models import Force
from campaigns.roster.selectors import specs_of
from campaigns.tracks import generating
from campaigns.tracks.models import Track
from rules.generator.figures import means_of, outlay, rewards_total
from rules.ruleset import Ruleset
from rules.units import Formation
from rules.working import Worked, nearest

MOST_OUTLOOKS = 6


@dataclass(frozen=True)
class Outlook:
    outlay: Worked
    usual: int
    # The percentage of the rewards that pays for the outlay.
    needed: int | None


def outlooks(rules: Ruleset, forces: list[Force], track: Track) -> list[Outlook]:
    means = {
        force.name: means_of(rules, specs, Formation(force.formation))
        for force, specs in specs_of(forces[:MOST_OUTLOOKS]).items()
    } or {name: generating.lance_means(rules, name) for name in generating.NEW_LANCES}
    found = []
    for name, each in means.items():
        spent = outlay(each, track.cost, track.share_percent).titled(name)
        needed = nearest(100 * spent.value / track.rewards) if track.rewards else None
        found.append(Outlook(spent, rewards_total(rules, each, track.cost, track.share_percent).whole, needed))
    return found
