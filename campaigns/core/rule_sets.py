"""The rule sets that a group can switch on. They go by the names of their books in `rules.labels`."""

# Those that a group may choose. The Chaos Campaign's own come with the kind of campaign.
OPTIONAL = {
    "fortune": "Contracts: players underbid each other, and fight it out",
    "strategic": "Strategic turns: a two-player war with secret orders",
    "table": "At the table: a live battle tracker, with record sheets or hit markers",
    "ambush": "Ambush: firefights, soldier by soldier",
}
OF_THE_CHAOS_CAMPAIGN = frozenset({"chaos", "generator", "opposition"})


def every_rule_set() -> list[str]:
    return list(OPTIONAL)
