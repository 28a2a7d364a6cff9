"""TOML as people type and paste it. A fault in the TOML itself is explained, with its line."""

import re
import tomllib
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from campaigns.formats.listed import Unreadable

# Atomic groups, since Python before 3.11.5 mismatches a possessive repeat of alternatives.
_STRING = r""""(?>(?:[^"\\\n]|\\.)*)"|'[^'\n]*+\'"""
# tomllib takes quadratic time over a dotted key.
_ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*+(?:[\w-]++|{_STRING})[ \t]*+){{60}}")
# Reading takes time by the marks between keys and values. 2 MB of real tracks have about half as many.
MOST_MARKS = 250_000
_AT = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
# As it is pasted from a chat or a forum. The lines keep their numbers.
_FENCED = re.compile(r"\A(\s*+)```\w*\n(.*)\n```\s*+\Z", re.DOTALL)
_HINTS = (
    (r"=\s*[\[{]?\s*[“”„‘’«]", 'Use straight quotes ("), not the curly ones of a word processor.'),
    (r"=\s*[+-]?\d+(?:[, '’]\d{3}\b|\s*(?:%|WP))", "Write the number in bare digits, such as 1200."),
    (r"=\s*[−–]\d", "Write a minus sign as a plain hyphen."),
    (r"=\s*(?:True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*$", "Write true or false, in small letters."),
    (r"^\s*\w+\s*=\s*(?!true|false)[^\W\d]", 'Put text between quotes (").'),
    (r"^\s*\[\s*track\s*\]", "Start each track with [[track]], in double brackets."),
    ("[\xa0\u200b\u202f\ufeff]", "The line holds an invisible character, such as a no-break space. Type it anew."),
)


def unwrapped(text: str) -> str:
    """Without what editors and chats put around a document."""
    return _FENCED.sub(r"\1\n\2", re.sub(r"\r{1,2}\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a"))


def parsed(text: str, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    if sum(map(text.count, "=,.[{\\\n")) > MOST_MARKS:
        raise Unreadable("It has too many lines and values to read at once. Split it into parts.")
    if endless := _ENDLESS_KEY.search(text):
        raise Unreadable(f"Line {_line_at(text, endless.start())}: That name has too many dots in it.")
    try:
        return tomllib.loads(text, parse_float=parse_float)
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(_explained(str(error), text)) from None
    except RecursionError:
        raise Unreadable("Its brackets are nested too deeply.") from None
    except (ValueError, ArithmeticError):
        long = re.search(r"[\d_]{1000}|\d[eE][+-]?[\d_]{9}", text)
        raise Unreadable(f"Line {_line_at(text, long.start() if long else 0)}: That number is too long.") from None


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _left_open(text: str) -> int:
    """The line of a long text that runs on into the next one, where tomllib first notices. 0 if there is none."""
    quotes = [*re.finditer(r'(= ?)?"""', text)]
    for quote, following in zip_longest(quotes, quotes[1:]) if len(quotes) % 2 else ():
        if quote[1] and (not following or following[1]):
            return _line_at(text, quote.start())
    return 0


def _explained(message: str, text: str) -> str:
    found, lines = _AT.fullmatch(message), text.rstrip().split("\n")
    cause, number = (found[1], min(int(found[2] or len(lines)), len(lines))) if found else (message, len(lines))
    if 0 < (opened := _left_open(text)) <= number:
        cause, number = "The triple quotes are never closed", opened
    line = lines[number - 1]
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, line[:1000])), "")
    if cause == r"Illegal character '\n'":
        cause, hint = "A quote is never closed", 'Text of several lines goes between triple quotes (""").'
    elif cause == "Cannot overwrite a value":
        cause = "This is given twice"
    shown = "".join(filter(str.isprintable, line.strip()[:60]))
    return f"Line {number}: {cause[:80]}, in “{shown}”. {hint}".strip()
