"""A generated track's objectives, options and tables, from a mission's patterns and the track's figures."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from rules.chaos.objectives import TrackObjective, sparse
from rules.chaos.packs import LARGEST_PERCENT, LARGEST_SUM
from rules.chaos.roll_tables import Band
from rules.chaos.scenario import TrackOption
from rules.generator.figures import SMALL_STEP, Figures, for_each

Row = dict[str, Any]
# A penalty costs this part of the rewards at most.
PENALTY_SHARE = Fraction(1, 12)
# A counted objective pays for this part of the units that should be on the field, within these limits.
COUNTED_SHARE, LEAST_COUNTED, MOST_COUNTED = Fraction(3, 4), 2, 12
# A rolled size lies this many points to either side of the usual one.
SIZE_SPREAD = 20


def _worded(pattern: Mapping[str, Any], blanks: Mapping[str, str]) -> Row:
    words = {key: pattern.get(key, "").format_map(blanks) for key in ("name", "text")}
    return {key: value for key, value in pattern.items() if key not in ("weight", "for_each")} | words


def objectives(mission: Mapping[str, Any], sums: Figures, units: int, blanks: Mapping[str, str]) -> list[Row]:
    own = COUNTED_SHARE * units * sums.share_percent / 100
    fielded, grades, found = {"own": own, "enemy": own * sums.opposing_percent / 100}, dict[str, int](), []
    for pattern, reward in zip(mission["objectives"], sums.rewards, strict=False):
        row = _worded(pattern, blanks)
        if whose := pattern.get("for_each"):
            most = max(LEAST_COUNTED, min(int(fielded[whose]), MOST_COUNTED))
            row, reward = row | {"counted": True, "most": most}, for_each(reward, most)
        if group := pattern.get("group"):
            grades[group] = reward = min(grades.get(group, 0) + reward, LARGEST_SUM)
        found.append(TrackObjective(reward=reward, **row))
    if pattern := mission.get("penalty"):
        each = for_each(PENALTY_SHARE * sum(sums.rewards), pattern.get("most", 1))
        found.append(TrackObjective(reward=-max(each, SMALL_STEP), **_worded(pattern, blanks)))
    return [sparse(objective) for objective in found]


def options(patterns: Sequence[Mapping[str, Any]], sums: Figures, blanks: Mapping[str, str]) -> list[Row]:
    paired = zip(patterns, sums.bonuses, strict=True)
    return [sparse(TrackOption(bonus=bonus, **_worded(pattern, blanks))) for pattern, bonus in paired]


def rolled_size(percent: int) -> list[Row]:
    sizes = (max(0, min(percent + change, LARGEST_PERCENT)) for change in (-SIZE_SPREAD, 0, SIZE_SPREAD))
    return [
        asdict(Band("opposing_percent", least, least + 1, size)) for least, size in zip((1, 3, 5), sizes, strict=True)
    ]
