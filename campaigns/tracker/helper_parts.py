"""The forms of the special case rules and of an attack, as parts of the page."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string

from campaigns.tracker.drawing import Part, wrapped
from campaigns.tracker.events import Line
from campaigns.tracker.helper_forms import HELPERS, CatastropheForm, Helper
from campaigns.tracker.sheets.attack import AttackForm, attack_choices, offer_choices
from campaigns.tracker.state import PHONE
from campaigns.tracker.table import TrackerState
from campaigns.tracker.verbs.helpers import NAMED_PILOTS


def _draw_helper(form: Helper, choices: tuple[Any, ...], real_dice: bool, **more: Any) -> Part:
    if isinstance(form, CatastropheForm):
        form.set_choices("card", [("", "Choose…"), *choices])
    elif isinstance(form, AttackForm):
        offer_choices(form, *choices)
    context = {"form": form, "real_dice": real_dice, **more}
    return wrapped(f"rule-{form.verb}", render_to_string("tracker/_helper.html", context))


@lru_cache(maxsize=200)
def _blank_helper(form: type[Helper], choices: tuple[Any, ...], real_dice: bool, last: str) -> Part:
    return _draw_helper(form(prefix=form.verb, use_required_attribute=False), choices, real_dice, last=last)


def helper_parts(table: TrackerState, recent: list[Line], typed: Mapping[str, str], answer: str) -> list[Part]:
    """Without a script, the form that was sent comes back open, with what was `typed` and its `answer`."""
    verb, real_dice, parts = typed.get("do"), table.member.campaign.typed_dice, []
    cards = [
        card for card in table.cards.values() if card.piece.kind in NAMED_PILOTS and not table.bar_to_marking(card)
    ]
    last = {line.verb: line.words for line in reversed(recent) if line.number not in table.gone}
    offered: dict[type[Helper], tuple[Any, ...]] = {CatastropheForm: tuple((card.key, str(card)) for card in cards)}
    if table.method == PHONE:
        offered[AttackForm] = attack_choices(table)
    for form in (AttackForm, *HELPERS) if AttackForm in offered else HELPERS:
        choices = offered.get(form, ())
        if form.verb == verb:
            kept = form(prefix=verb, initial=dict(typed), use_required_attribute=False)
            parts.append(_draw_helper(kept, choices, real_dice, answer=answer, open=True, dice=typed.get("dice", "")))
        else:
            parts.append(_blank_helper(form, choices, real_dice, last.get(form.verb, "")))
    return parts
