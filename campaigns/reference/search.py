"""What the campaign's search box finds in the rules."""

from collections.abc import Iterator

from django.utils.text import slugify

from campaigns.core.glossary import TERMS
from campaigns.core.models import Member
from campaigns.core.search import MOST_HITS, Hit, fits
from campaigns.reference.dice_tables import DiceTable, dice_tables
from campaigns.reference.tables import RulesTable, books_in, of_books, tables_of


def _hits(member: Member, text: str) -> Iterator[Hit]:
    """Tables, then single figures, then the glossary."""
    campaign = member.campaign
    root, books = campaign.url("rules"), dict(books_in(campaign.playing))
    tables = of_books(tables_of(campaign.rules), books)
    whole: list[RulesTable | DiceTable] = [*tables, *dice_tables()]
    for each in whole:
        if each.book in books and fits(text, each.title):
            yield Hit("Rules", each.title, books[each.book], f"{root}?book={each.book}#{each.name}", general=True)
    for table in (table for table in tables if not fits(text, table.title)):
        for row in table.rows:
            if fits(text, table.title, row.label):
                yield Hit(
                    "Rules",
                    f"{row.label}: {row.value}",
                    table.title,
                    f"{root}?book={table.book}#{row.key}",
                    general=True,
                )
    for term, meaning in TERMS.items():
        if fits(text, term, meaning):
            yield Hit("Rules", term, meaning, f"{campaign.url('glossary')}#term-{slugify(term)}", general=True)


def find_rules(member: Member, text: str) -> list[Hit]:
    """One that is called just that comes first, and then those that start so."""
    typed = text.casefold()

    def distance(hit: Hit) -> tuple[bool, bool]:
        return hit.title.casefold() != typed, not hit.title.casefold().startswith(typed)

    return sorted(_hits(member, text), key=distance)[:MOST_HITS]
