"""Each unit's sheet as it comes to the table."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from campaigns.battles.models import Battle, Deployment
from campaigns.catalogue.models import Figures
from campaigns.catalogue.selectors import known_to
from campaigns.core.models import Campaign
from campaigns.opposition.models import NpcUnit
from campaigns.roster.marks import MOST_SUITS, layout_for, marks_of
from campaigns.tracker.provisions import Piece
from campaigns.tracker.sheets.trail import SheetInPlay, opened
from rules.ruleset import Ruleset
from rules.sheets import pencil, play, verdict
from rules.sheets.layout import Layout
from rules.sheets.printed import troop_layout
from rules.sheets.state import Marks
from rules.units import TROOPS, Kind

# Only a table that uses sheets reads the builds. None is a unit that has no sheet.
Blank = Callable[[Ruleset], SheetInPlay | None]
MOST_TROOPERS = 60


@lru_cache(maxsize=200)
def _troop_layout(kind: str, troopers: int, armor: int | None) -> Layout | None:
    """The same instance each time, since a sheet's results are kept by it."""
    most = MOST_TROOPERS if kind == Kind.INFANTRY else MOST_SUITS
    return troop_layout(kind, troopers, armor) if 0 < troopers <= most else None


def _layout(figures: Figures) -> Layout | None:
    if figures.kind not in TROOPS:
        return layout_for(figures)
    return _troop_layout(
        figures.kind, figures.troopers, build.armor.get("trooper") if (build := figures.built) else None
    )


def _opened(rules: Ruleset, piece: Piece, layout: Layout, marks: Marks) -> SheetInPlay:
    gunnery, _, piloting = piece.skills.partition("/")
    start = play.start(
        rules,
        marks,
        gunnery=int(gunnery) if gunnery.isdecimal() else 4,
        piloting=int(piloting) if piloting.isdecimal() else 5,
        wounds=piece.wounds,
        named=bool(piece.battle or piece.crew),
    )
    return opened(layout, start)


def of_deployed(piece: Piece, deployment: Deployment, battle: Battle, rules: Ruleset) -> SheetInPlay | None:
    if not (layout := _layout(deployment.unit)):
        return None
    if deployment.open:
        return _opened(rules, piece, layout, marks_of(deployment.unit))
    # The roster has moved on since, and the report has the sheet as the battle left it.
    filed: dict[str, Any] = battle.report.get("rows", {}).get(piece.key, {})
    left = _opened(rules, piece, layout, pencil.within(layout, Marks.from_json(filed.get("sheet", {}))))
    return replace(left, final=True) if "sheet" in filed else left


def of_generated(piece: Piece, unit: NpcUnit, rules: Ruleset) -> SheetInPlay | None:
    if not (layout := _layout(unit)):
        return None
    if unit.kind in TROOPS:
        return _opened(rules, piece, layout, verdict.marks_of_losses(layout, unit.casualties, 0))
    return _opened(rules, piece, layout, pencil.within(layout, Marks.from_json(unit.marks)))


def of_added(campaign: Campaign, pieces: Iterable[Piece]) -> dict[str, SheetInPlay]:
    """A unit that was typed in has no build, and so no sheet, unless it is troops."""
    pieces = list(pieces)
    keys = {piece.design_key for piece in pieces if piece.design_key}
    designs = known_to(campaign).filter(key__in=keys).defer(None) if keys else ()
    layouts = {design.key: _layout(design) for design in designs}
    found, rules = {}, campaign.rules
    for piece in pieces:
        typed = _troop_layout(piece.kind, piece.size, None) if piece.kind in TROOPS else None
        if (layout := layouts.get(piece.design_key) or typed) and layout.kind == piece.kind:
            found[piece.key] = _opened(rules, piece, layout, Marks())
    return found
