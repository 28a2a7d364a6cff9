"""One person's edit of the shared draft: what they changed, and what others changed without their seeing it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from django.utils.text import Truncator

from campaigns.battles.foes import owner_field
from campaigns.battles.report import sheet_field
from campaigns.battles.report_form import ReportForm

STORY = "story"
# In what a form has seen, `replaced:<field>` is someone else's answer that this form's own has replaced.
REPLACED = "replaced:"
LONGEST_QUOTE = 300


def merged_text(seen: str, typed: str, current: str) -> str:
    """`current`, with the lines that one writer changed between `seen` and `typed`. Everyone else's lines stay."""
    if current in (seen, typed):
        return typed
    before, own, lines = seen.split("\n"), typed.split("\n"), current.split("\n")
    dropped = [place for place, line in enumerate(lines) if line and line in before and line not in own]
    added = [line for line in own if line and line not in before and line not in lines]
    kept = [line for place, line in enumerate(lines) if place not in dropped]
    if dropped:
        return "\n".join([*kept[: dropped[0]], *added, *kept[dropped[0] :]]).strip()
    return "\n\n".join([current, *added]).strip()


def _slot(name: str) -> list[str]:
    return [name, f"{name}-damage", owner_field(name), sheet_field(name)]


@dataclass
class DraftEdit:
    """`seen` is what the form held when it was last drawn or saved, and `typed` what its editable fields hold now.
    While the edit is `live`, the form stays on the screen as it is, so nothing that others did shows in its fields."""

    form: ReportForm
    seen: Mapping[str, str]
    typed: dict[str, str]
    live: bool = False
    replaced: dict[str, str] = field(default_factory=dict)
    # The fields of captures that were typed in a row which someone else has filled meanwhile.
    crowded: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        marked = {name.removeprefix(REPLACED): value for name, value in self.seen.items() if name.startswith(REPLACED)}
        self.replaced = {name: value for name, value in marked.items() if name in self.form.fields}
        for capture in self.form.capture_fields:
            # Marks belong to the design that they came with.
            if sheet_field(capture) in self.typed and self.seen.get(capture, "") not in ("", self.typed[capture]):
                self.typed[sheet_field(capture)] = ""
            if (owner := owner_field(capture)) not in self.typed:
                continue
            if not self.typed[capture]:
                self.typed[owner] = ""
            elif not self.seen.get(capture):
                self.typed[owner] = self.typed[owner] or self.form.default_owner

    @property
    def changes(self) -> dict[str, str]:
        return {name: value for name, value in self.typed.items() if value != self.seen.get(name, "")}

    def _moved_captures(self, draft: Mapping[str, str]) -> Iterator[tuple[str, str]]:
        """Two people's captures both stand: the second takes a free row, once its form can be drawn again."""
        slots = [f"capture-{place}" for place in range(self.form.capture_slots)]
        free = (name for name in slots if not draft.get(name) and not self.typed[name])
        for name in slots:
            if self.seen.get(name) or draft.get(name, "") in ("", self.typed[name]):
                continue
            self.crowded += _slot(name)
            if self.typed[name] and not self.live and (spare := next(free, None)):
                yield from zip(_slot(spare), (self.typed.get(each, "") for each in _slot(name)), strict=True)

    def changes_to(self, draft: Mapping[str, str]) -> dict[str, str]:
        moved = dict(self._moved_captures(draft))
        changes = {name: value for name, value in self.changes.items() if name not in self.crowded}
        if STORY in changes:
            changes[STORY] = merged_text(self.seen.get(STORY, ""), changes[STORY], draft.get(STORY, ""))
        for name, value in changes.items():
            if name != STORY and draft.get(name, "") not in (self.seen.get(name, ""), value):
                self.replaced[name] = draft.get(name, "")
        return changes | moved

    def now_seen(self) -> dict[str, str]:
        """What a form that is not drawn again has seen."""
        saved = {name: value for name, value in self.typed.items() if name not in self.crowded}
        return {**self.seen, **saved, **{REPLACED + name: value for name, value in self.replaced.items()}}

    def unseen(self, draft: Mapping[str, str]) -> list[str]:
        """A sentence for each thing in the draft that this form does not show."""
        form, shown, sentences = self.form, {**self.seen, **self.typed}, []
        for name in form.fields:
            value, own = draft.get(name, ""), shown.get(name, "")
            if name == STORY and value != own:
                theirs = " ".join(line for line in value.split("\n") if line and line not in own.split("\n"))
                quote = f"now also says “{Truncator(theirs).chars(LONGEST_QUOTE)}”" if theirs else "was edited."
                sentences.append(f"{form.label_of(name)} {quote}")
            elif value != own:
                sentences.append(f"{form.label_of(name)}: now {form.words_for(name, value)}.")
            elif self.replaced.get(name, own) != own:
                theirs, mine = form.words_for(name, self.replaced[name]), form.words_for(name, own)
                sentences.append(f"{form.label_of(name)}: someone else entered {theirs}, and you {mine}.")
        return sentences
