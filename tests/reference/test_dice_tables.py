import re

from bs4 import BeautifulSoup

from rules.factions import named
from rules.fortune.contracts import MISSIONS
from rules.fortune.employers import ERAS, Region, employer_of, target_of
from rules.names import name_of


def rows_of(page, name):
    rows = page.find(id=name).select("tbody tr")
    return {row.th.text: [cell.text for cell in row.select("td")] for row in rows}


def by_roll(cell):
    """From "Pirates (1–5), ComStar (6)"."""
    runs = ((rolls.split("–"), name) for name, rolls in re.findall(r"(\w.*?) \((.+?)\)", cell))
    return {roll: name for ends, name in runs for roll in range(int(ends[0]), int(ends[-1]) + 1)}


def test_the_reference_shows_what_a_contract_is_rolled_on(client, db):
    page = BeautifulSoup(client.get("/rules/", {"book": "fortune"}).text, "html.parser")
    assert rows_of(page, "missions") == {str(roll): [name_of(mission)] for roll, mission in MISSIONS.items()}
    assert rows_of(page, "regions") == {"2–9": ["Inner Sphere"], "10–12": ["Periphery"]}
    for era in ERAS:
        assert rows_of(page, f"employers-{era.year}") == {
            str(roll): [named(employer_of(era.year, region, roll)) for region in Region] for roll in range(2, 13)
        }
        assert {employer: by_roll(cell) for employer, (cell,) in rows_of(page, f"targets-{era.year}").items()} == {
            named(employer): {roll: named(target_of(era.year, employer, roll)) for roll in range(1, 7)}
            for employer in era.targets
        }


def test_they_are_found_by_what_they_hold(client, db):
    found = client.get("/rules/", {"search": "jade falcon"}).context["dice_tables"]
    assert [table.title for table in found] == ["Targets, about 3085"]
