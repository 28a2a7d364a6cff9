"""The one event for whatever is done to a record sheet."""

from campaigns.tracker.events import CardEvent
from campaigns.tracker.state import State
from rules.sheets.acts import Act, Fire, Move


class SheetMarked(CardEvent, frozen=True, tag="sheet.1"):
    """The `acts` say what the player meant and what the dice showed. Their effects are worked out on each fold, so a
    late mark, or one that is taken back, changes what follows from the others.

    `answers` has the key of the due roll for each of the line's rolls. In an attack, `shot` is what happens on the
    sheet of the `shooter`."""

    id: str
    acts: tuple[Act, ...] = ()
    answers: tuple[str, ...] = ()
    shooter: str = ""
    shot: tuple[Act, ...] = ()

    def apply(self, state: State) -> None:
        if self.acts:
            state.marks[self.card].act(self.id, self.acts)
        if self.shot:
            state.marks[self.shooter].act(self.id, self.shot)

    @property
    def choice(self) -> str:
        match self.acts:
            case (Move(),):
                return f"move {self.card}"
            case (Fire(weapon=weapon),):
                return f"fire {self.card} {weapon}"
        return ""
