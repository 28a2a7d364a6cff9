"""What an operation changes, in words, for a preview. A model says in `undo_shows` which of its fields all may see."""

from collections.abc import Iterator
from typing import Any

from campaigns.core import snapshots
from campaigns.core.operation import Operation
from rules.labels import full_label
from rules.ruleset import ruleset_under

MOST_EFFECTS = 60


def _in_words(name: str, value: Any) -> str:
    if name.endswith("_halves"):
        return f"{value / 2:g}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{amount} {key}" for key, amount in value.items()) or "none"
    if isinstance(value, list):
        return ", ".join(str(item).replace("_", " ") for item in value) or "none"
    text = "none" if value in (None, "") else str(value)
    return text.replace("_", " ") if name in ("status", "stage") else text


def _house_rules(before: dict[str, str], after: dict[str, str]) -> str:
    was, now = ruleset_under(before), ruleset_under(after)
    changed = (key for key in now.figures if now[key].value != was[key].value)
    return "; ".join(f"{full_label(now, key)} {was[key]} → {now[key]}" for key in changed) or "no figure changes"


def _change(name: str, label: str, before: Any, after: Any) -> str:
    if name == "house_rules":
        return f"{label}: {_house_rules(before, after)}"
    return f"{label} {_in_words(name, before)} → {_in_words(name, after)}"


def _each(op: Operation) -> Iterator[str]:
    was: dict[tuple[str, str], dict[str, Any]] = {}
    for change in op.changes:
        key = (change["model"], change["id"])
        was[key] = (change["before"] or {}) | was.get(key, {})
    for (model, pk), before in was.items():
        kind = snapshots.model_of({"model": model})
        if not kind.undo_shows:
            continue
        row = op.cache.any(kind, pk)
        now = snapshots.snapshot(row, list(before))
        changed = [name for name in before if before[name] != now[name]]
        title = f"{str(row._meta.verbose_name).capitalize()} {row}"
        if "retired" in changed:
            yield f"{title} {'is removed' if now['retired'] else 'comes back'}."
        elif not getattr(row, "retired", False):
            parts = [
                _change(name, label, before[name], now[name])
                for name, label in kind.undo_shows.items()
                if name in changed
            ]
            if parts:
                yield f"{title}: {'; '.join(parts)}."


def effects_of(op: Operation) -> list[str]:
    effects = list(_each(op))
    more = len(effects) - MOST_EFFECTS
    return effects if more <= 0 else [*effects[:MOST_EFFECTS], f"And {more:,} more."]
