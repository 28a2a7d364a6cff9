"""A contract's tonnage, mission and pay."""

from dataclasses import dataclass
from enum import StrEnum

from rules.ruleset import Ruleset
from rules.working import Worked


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


class Side(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"


class Mission(StrEnum):
    DIVERSION = "diversion"
    ASSASSINATION = "assassination"
    ESCORT = "escort"
    EXTRACTION = "extraction"
    RECON = "recon"
    OPEN_ENGAGEMENT = "open_engagement"
    SABOTAGE = "sabotage"
    TAKE_THE_POSITION = "take_the_position"
    RAPID_RECON = "rapid_recon"


# By 2d6.
MISSIONS = {**dict(enumerate(Mission, 2)), 11: Mission.ESCORT, 12: Mission.DIVERSION}


def tonnages(rules: Ruleset, size: str) -> list[int]:
    return [int(rules[f"tonnage.{size}_{band}"]) for band in ("low", "middle", "high")]


def rolled_tonnage(rules: Ruleset, size: str, roll: int) -> int:
    return tonnages(rules, size)[(roll >= 5) + (roll >= 10)]


@dataclass(frozen=True)
class ContractTerms:
    """`turns` is 0 for a mission with no limit."""

    max_bid: Worked
    defender_pay: Worked
    defender_salvage_percent: int
    turns: int


def _pay(rules: Ruleset, title: str, key: str, tons: int) -> Worked:
    each, scale = rules[key], rules["contract.pay_scale"]
    pay = Worked(title, "C-bills").plus(f"{tons:,} tons × {each}", tons * each.value, each.mark)
    return (pay if scale.value == 1 else pay.times("The campaign's pay scale", scale.value, scale.mark)).rounded()


def contract_terms(rules: Ruleset, mission: str, tons: int) -> ContractTerms:
    return ContractTerms(
        _pay(rules, "Maximum bid", f"mission.highest_bid.{mission}", tons),
        _pay(rules, "Defender's pay", f"mission.defender_pay.{mission}", tons),
        int(rules[f"mission.salvage.{mission}"]),
        int(rules[f"mission.turns.{mission}"]),
    )
