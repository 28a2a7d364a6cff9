from campaigns.core.force_actions import grant_cp
from campaigns.core.house_rules import set_house_rules
from campaigns.core.models import Member
from campaigns.roster.corrections import award_xp
from rules.house import span_of, written
from rules.ruleset import default_ruleset


def _house_rules(m):
    """The ends of the ranges, where a rule is likeliest to break."""
    rules = default_ruleset()
    keys = m.random.sample([key for key in rules.figures if rules.books[key.rpartition(".")[0]] == "chaos"], 12)
    ends = {key: span_of(key) for key in keys}
    return {"figures": {key: written(m.one(s.least, s.least + s.step, s.most)) for key, s in ends.items()}}


def _award(m):
    crew = m.crew()
    return {"force": crew.force, "people": [crew], "xp": m.one(3, -2, 0), "reason": "Valor"}


MOVES = {
    set_house_rules: (12, _house_rules),
    award_xp: (3, _award),
    grant_cp: (3, lambda m: {"force": m.force(), "member": m.row(Member), "cp": m.one(20, -1), "reason": "Gift"}),
}
