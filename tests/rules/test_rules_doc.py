from rules.names import name_of
from scripts import rules_doc
from tests.rules.specimens import RULES


def test_the_manual_shows_the_tables_as_they_are():
    page = rules_doc.PAGE.read_text("utf-8")
    assert page == rules_doc.refreshed(page, RULES), "Run `python -m scripts.rules_doc`."


def test_a_changed_figure_changes_the_tables_and_leaves_the_prose():
    page = rules_doc.PAGE.read_text("utf-8")
    changed = rules_doc.refreshed(page, RULES.with_house_rules({"formation.star": "7"}))
    assert [line for line in changed.splitlines() if line not in page.splitlines()] == ["| Star | 7 | house |"]
    assert changed.startswith(page.partition(rules_doc.MARKER)[0])


def test_every_ability_is_listed_by_name():
    page = rules_doc.PAGE.read_text("utf-8")
    assert [key for key in RULES.table("cp.ability") if f"| {name_of(key)} |" not in page] == []
