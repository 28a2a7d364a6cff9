"""A scout's yes-or-no questions. The game answers those that it understands, and the other player the rest."""

from rules.names import count
from rules.strategic.state import Game, Question

ABOUT = {
    "units": "Has it at least so many units?",
    "tons": "Does it weigh at least so many tons?",
    "piece": "Is this unit in it?",
    "words": "A question of my own",
}


def wording(game: Game, question: Question) -> str:
    part = f"the {question.role.replace('_', ' ')}"
    if question.about == "units":
        return f"Has {part} at least {count(question.least, 'unit')}?"
    if question.about == "tons":
        return f"Does {part} weigh at least {count(question.least, 'ton')}?"
    return f"“{question.words}”" if question.piece is None else f"Is {game.pieces[question.piece].name} in {part}?"


def answer_to(game: Game, question: Question) -> bool:
    pieces = game.here(1 - question.asker, question.role)
    if question.about == "piece":
        return any(piece.key == question.piece for piece in pieces)
    return sum(piece.profile.tons if question.about == "tons" else 1 for piece in pieces) >= question.least
