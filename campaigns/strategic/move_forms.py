"""The form of each choice in a turn. Each is built from the game as its side knows it."""

from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from campaigns.core.action import Action
from campaigns.core.fields import LineField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign
from campaigns.strategic import actions
from campaigns.strategic.display import ROLES, order_name
from campaigns.strategic.selectors import SeenGame
from rules.names import count
from rules.strategic import accounts, ending, fights, flow, moves, questions, scouting, silence
from rules.strategic.costs import DEPLOYED, Role
from rules.strategic.state import Piece, Question, Site

Options = list[tuple[str, str]]


@dataclass(frozen=True)
class PieceRow:
    piece: Piece
    name: str
    detail: str
    options: Options
    value: str
    errors: list[str]


class MoveForm(ActionForm):
    """A subclass adds its fields in `build`, which gives the page's introduction."""

    action: ClassVar[Action]
    title: ClassVar[str]
    submit: ClassVar[str]
    template = "strategic/move.html"
    at = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, seen: SeenGame, campaign: Campaign, query: QueryDict) -> None:
        super().__init__(data, initial={"at": seen.game.moment})
        self.seen, self.campaign, self.query = seen, campaign, query
        self.game, self.side, self.rules = seen.game, seen.own, seen.row.rules_in(campaign)
        self.offered: dict[str, tuple[Piece, str, Options]] = {}
        self.intro = self.build()

    def build(self) -> str:
        raise NotImplementedError

    def add_row(self, piece: Piece, options: Options, initial: str, detail: str = "") -> None:
        name = f"unit-{piece.key}"
        self.fields[name] = forms.ChoiceField(label=piece.name, choices=options, required=False, initial=initial)
        self.offered[name] = (piece, detail, options)

    def rows(self) -> list[PieceRow]:
        return [
            PieceRow(piece, name, detail, options, self[name].value() or "", list(map(str, self.errors.get(name, ()))))
            for name, (piece, detail, options) in self.offered.items()
        ]

    def other_fields(self) -> list[tuple[forms.BoundField, str]]:
        return [(field, when) for field, when in self.laid_out() if not field.name.startswith(("unit-", "buy-"))]

    def chosen(self) -> dict[int, str]:
        return {piece.key: value for name, (piece, *_) in self.offered.items() if (value := self.cleaned_data[name])}

    def keys(self, value: str) -> list[int]:
        return [key for key, each in self.chosen().items() if each == value]

    def arguments(self) -> dict[str, Any]:
        return {"keys": self.keys("yes")}


class SiteForm(MoveForm):
    action, title, submit = actions.go_to, "Where next?", "Go on"

    def build(self) -> str:
        if not (left := moves.sites_left(self.game)):
            return "The objectives are decided. Any base attack comes next, and then the turn ends."
        choices = [(site, site.title()) for site in left]
        self.fields["site"] = forms.ChoiceField(
            label="Site", choices=choices, initial=left[0], widget=forms.RadioSelect
        )
        return "Both sides' scouts there are revealed, and the site is played to its end."

    def arguments(self) -> dict[str, Any]:
        return {"site": Site(site) if (site := self.cleaned_data.get("site")) else None}


def _speed(piece: Piece) -> str:
    return f"{piece.profile.walk} MP, {piece.profile.tons} t"


class AlarmForm(MoveForm):
    action, title, submit = actions.reinforce, "Defend your base", "Seal the defense"

    def build(self) -> str:
        for piece in moves.reinforcements(self.game, self.side):
            post = self.game.post(piece)
            cost = piece.profile.ready if post.role == Role.INACTIVE else piece.profile.active * post.distance
            detail = f"{order_name(post, self.side)}: {count(cost, 'point') if cost else 'free'}"
            self.add_row(piece, [("no", "Stays"), ("yes", "Defends")], "no", detail)
        posted = count(len(self.game.here(self.side, *DEPLOYED)), "unit")
        return f"You posted {posted} to base defense. Those that you call now join its main body, in secret."


class ScoutsForm(MoveForm):
    action, title, submit = actions.send_scouts, "Move your scouts", "Move them"

    def build(self) -> str:
        for piece in self.game.here(self.side, Role.SCOUT):
            self.add_row(piece, [("yes", "Advances"), ("no", "Falls back")], "yes", _speed(piece))
        return "No scouts oppose yours. Those that advance scout the enemy; those that fall back join the main battle."


class RevealForm(MoveForm):
    action, title, submit = actions.reveal, "Reveal units", "Reveal them"

    def build(self) -> str:
        game, side, rules = self.game, self.side, self.rules
        least = silence.least_to_reveal(rules, game, side)
        for piece in (p for role in flow.BODY for p in game.here(side, role, shown=False)):
            detail = f"{ROLES[game.post(piece).role]}: counts {scouting.cover_of(rules, piece.profile)}"
            self.add_row(piece, [("no", "Hidden"), ("yes", "Revealed")], "yes" if piece.key in least else "no", detail)
        short = count(flow.shortfall(rules, game, side), "point")
        return f"Match {short} with cruising MP and ECM, main body first. A revealed unit must keep its role."


class QuestionForm(MoveForm):
    action, title, submit = actions.ask, "Ask a question", "Go ahead"
    about = forms.ChoiceField(
        label="Question",
        choices={**questions.ABOUT, "nothing": "No more questions"},
        initial="units",
        widget=forms.RadioSelect(attrs={"layout": "rows"}),
    )
    role = forms.ChoiceField(
        label="About their",
        choices={role: ROLES[role] for role in (Role.MAIN_BODY, Role.REAR_GUARD)},
        initial=Role.MAIN_BODY,
        widget=forms.RadioSelect,
    )
    least = WholeField(label="How many", min_value=1, max_value=99_999)
    piece = forms.TypedChoiceField(label="Unit", coerce=int)
    words = LineField(
        label="Your question", max_length=200, help_text="Yes or no, about their main body or rear guard."
    )
    shown_when = {
        "role": ("about", "units", "tons", "piece"),
        "least": ("about", "units", "tons"),
        "piece": ("about", "piece"),
        "words": ("about", "words"),
    }

    def build(self) -> str:
        self.set_choices("piece", [(piece.key, piece.name) for piece in self.game.army(1 - self.side)])
        left = count(self.game.turn.questions[self.side], "question")
        return f"You have {left}. Warchest answers the first three kinds at once, and the other player your own."

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        given = {name: data[name] for name in ("about", "least", "piece", "words") if name in data}
        question = Question(self.side, Role(data.get("role", Role.MAIN_BODY)), **given)
        return {"question": None if data["about"] == "nothing" else question}


class AnswerForm(MoveForm):
    action, title, submit = actions.answer, "Answer truthfully", "Answer"
    reply = forms.ChoiceField(
        label="Your answer",
        choices={"yes": "Yes", "no": "No", "none": "That is no fair question"},
        widget=forms.RadioSelect,
    )

    def build(self) -> str:
        assert self.game.turn.question
        return f"{self.game.names[1 - self.side]} asks: {questions.wording(self.game, self.game.turn.question)}"

    def arguments(self) -> dict[str, Any]:
        return {"yes": {"yes": True, "no": False}.get(self.cleaned_data["reply"])}


class CommitForm(MoveForm):
    action, title, submit = actions.commit, "Commit your units", "Seal the commitment"

    def build(self) -> str:
        for piece in self.game.here(self.side, *flow.BODY, shown=False):
            post = self.game.post(piece)
            fare = 0 if post.recalled else piece.profile.active * post.distance
            detail = _speed(piece) + (f"; {fare} points to go forward" if fare else "")
            self.add_row(piece, [(role, ROLES[role]) for role in moves.COMMITMENTS], post.role, detail)
        if not self.offered:
            return "You have no hidden units here. Seal that, so that the other side cannot tell."
        return (
            "A raid goes after the enemy's rear guard. Support is a rear guard that shows itself, to lend its "
            "artillery or its communication gear. Neither it nor the rear guard pays to travel."
        )

    def arguments(self) -> dict[str, Any]:
        return {"roles": {key: Role(value) for key, value in self.chosen().items()}}


class PursuitForm(MoveForm):
    action, title, submit = actions.pursue, "Pursue?", "Go ahead"

    def build(self) -> str:
        pursuers, fleeing = fights.chase(self.game, self.side)
        for piece in pursuers:
            self.add_row(piece, [("no", "Stays"), ("yes", "Pursues")], "no", _speed(piece))
        return f"In retreat: {accounts.named(fleeing)}. Their rear guard may lie in wait. Send nobody to let them go."


class LootForm(MoveForm):
    action, title, submit = actions.loot, "Loot the base", "Take it"

    def build(self) -> str:
        assert self.seen.spoils
        (units, points), most = self.seen.spoils, ending.loot_allowed(self.game, self.side)
        if points:
            self.fields["points"] = WholeField(
                label="Points to take",
                required=False,
                initial=min(points, most),
                help_text=f"The base holds {points:,}.",
            )
        options = [("no", "Leave"), ("steal", "Steal"), ("destroy", "Destroy")]
        for piece in units:
            if piece.profile.production <= most:
                self.add_row(piece, options, "no", f"Worth {piece.profile.production}")
        found = f"You find {count(len(units), 'inactive unit')}; {len(self.offered)} of them would fit."
        return f"You may take loot worth {count(most, 'point')}. {found}"

    def arguments(self) -> dict[str, Any]:
        points = self.cleaned_data.get("points") or 0
        return {"steal": self.keys("steal"), "destroy": self.keys("destroy"), "points": points}
