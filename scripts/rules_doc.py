"""Rewrites the tables of docs/rules.md from the `rules` package. Run it as `python -m scripts.rules_doc`."""

from pathlib import Path

from rules.factions import named
from rules.fortune.contracts import MISSIONS
from rules.fortune.employers import ERAS, Era, Region
from rules.house import shown
from rules.labels import label_of
from rules.names import name_of
from rules.ruleset import Ruleset, default_ruleset

PAGE = Path(__file__).resolve().parents[1] / "docs" / "rules.md"
MARKER = "<!-- Everything below is written by `python -m scripts.rules_doc`. Edit rules/tables instead. -->"


def table(rules: Ruleset, name: str) -> str:
    keys = (f"{name}.{row}" for row in rules.table(name))
    rows = (f"| {label_of(key)} | {shown(key, rules[key])} | {rules[key].mark} |" for key in keys)
    return "\n".join([f"### {rules.titles[name]}", "", "| Row | Value | Mark |", "|---|--:|---|", *rows])


def employer_tables(era: Era) -> str:
    columns = zip(*(era.employers[region] for region in Region), strict=True)
    employers = (f"| {roll} | {' | '.join(map(named, row))} |" for roll, row in enumerate(columns, 2))
    targets = (f"| {' | '.join(map(named, (key, *row)))} |" for key, row in era.targets.items())
    return "\n".join(
        [
            *(f"### Employers, about {era.year} (ours)", ""),
            *("| 2d6 | Inner Sphere | Periphery |", "|--:|---|---|", *employers, ""),
            *(f"### Targets by 1d6, about {era.year} (ours)", ""),
            *("| Employer | 1 | 2 | 3 | 4 | 5 | 6 |", "|---|---|---|---|---|---|---|", *targets),
        ]
    )


def mission_table() -> str:
    rows = (f"| {roll} | {name_of(mission)} |" for roll, mission in MISSIONS.items())
    return "\n".join(["### Missions (ours)", "", "| 2d6 | Mission |", "|--:|---|", *rows])


def refreshed(page: str, rules: Ruleset) -> str:
    prose = page[: page.index(MARKER)]
    tables = [*(table(rules, name) for name in rules.titles), mission_table(), *map(employer_tables, ERAS)]
    return prose + "\n\n".join([MARKER, *tables]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text("utf-8"), default_ruleset()), "utf-8", newline="\n")
