"""The apostrophe that keeps a spreadsheet from taking a CSV file's text for a formula, a number or a date."""

import re

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# With the full-width signs, which some spreadsheets also run.
_FORMULA = r"[=+\-@\uff1d\uff0b\uff0d\uff20].*"
_FIGURE = r"[\d(.$][\d\s/.,:%)e+\-]*(?:[ap]m)?|true|false"
_DATE = rf"\d+[-/ ]{_MONTH}[-/ \d]*|{_MONTH}[-/ ]\d[-/, \d]*"
_MISTAKEN = re.compile(rf"'*\s*(?:{_FORMULA}|{_FIGURE}|{_DATE})", re.IGNORECASE | re.DOTALL)


def guarded(text: str) -> str:
    return f"'{text}" if _MISTAKEN.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _MISTAKEN.fullmatch(text) else text
