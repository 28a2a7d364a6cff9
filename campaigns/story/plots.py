"""Step charts. Places are in percent of the plot, so that it stretches to any width and its text stays one size."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from campaigns.story.history import Series

# Each line has a shape of its own, as well as a color and a dash.
SHAPES = (
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.7-3.7h7.4v7.4h-7.4z",
    "M0-5 5 4H-5z",
    "M0-5.4 5.4 0 0 5.4-5.4 0z",
    "M0 5 5-4H-5z",
    "M-1.8-5h3.6v3.2H5v3.6H1.8V5h-3.6V1.8H-5v-3.6h3.2z",
)
MOST_LINES = len(SHAPES)


@dataclass(frozen=True)
class Clock:
    """Time runs in battles, since a group plays in bursts. Entries between two battles are spread evenly."""

    battles: Sequence[int]
    last_entry: int

    def place(self, entry: int) -> float:
        fought = bisect_right(self.battles, entry)
        start = self.battles[fought - 1] if fought else 0
        end = self.battles[fought] if fought < len(self.battles) else max(self.last_entry, entry) + 1
        return 100 * (fought + (entry - start) / (end - start)) / (len(self.battles) + 1)

    @property
    def ticks(self) -> list[tuple[str, str]]:
        step = _round_step(len(self.battles) / 7)
        places = (
            (100 * number / (len(self.battles) + 1), number) for number in range(step, len(self.battles) + 1, step)
        )
        return [("0", "Start"), *((f"{x:.1f}", str(number)) for x, number in places if 11 < x < 89), ("100", "Now")]


@dataclass(frozen=True)
class Trace:
    name: str
    path: str
    style: int
    now: int
    line: str
    marks: list[tuple[str, str]]
    color: str

    @property
    def shape(self) -> str:
        return SHAPES[self.style]


@dataclass(frozen=True)
class Plot:
    title: str
    unit: str
    note: str
    traces: list[Trace]
    levels: list[tuple[str, str]]
    ticks: list[tuple[str, str]]
    rows: list[tuple[str, list[str]]]
    if_empty: str = "Nothing to draw yet: it has always been 0."


@dataclass(frozen=True)
class Subject:
    name: str
    series: Series
    style: int
    path: str = ""
    # A debt rises from nothing; a warchest begins with its force.
    rises: bool = False
    # A force's own. Without one, the style has a color.
    color: str = ""


def _round_step(least: float) -> int:
    return next(step for power in count() for digit in (1, 2, 5) if (step := int(digit * 10**power)) >= least)


def short(value: int) -> str:
    for size, suffix in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k")):
        if value >= size:
            return f"{value / size:g}{suffix}"
    return str(value)


def _trace(subject: Subject, clock: Clock, top: int) -> Trace:
    series = subject.series
    # Steps that fall on the same spot are one, which bounds the size of a long campaign's line.
    steps = {
        round(clock.place(entry), 1): 100 - 100 * value / top
        for entry, value in zip(series.entries, series.values, strict=True)
    }
    if subject.rises:
        steps = {0.0: 100.0} | steps
    places, heights = list(steps), list(steps.values())
    line = f"M{places[0]} {heights[0]:.1f}" + "".join(f"H{x}V{y:.1f}" for x, y in list(steps.items())[1:]) + "H100"
    # Staggered, so that lines which lie on each other still show their shapes.
    spots = (100 - 4 * subject.style - 28 * turn for turn in range(4))
    marks = [(str(x), f"{heights[bisect_right(places, x) - 1]:.1f}") for x in spots if x >= places[0]]
    marks = marks or [("100", f"{heights[-1]:.1f}")]
    return Trace(subject.name, subject.path, subject.style, series.now, line, marks, subject.color)


def plot(title: str, unit: str, note: str, subjects: Sequence[Subject], clock: Clock) -> Plot:
    """A figure that has always been 0 gets no line."""
    drawn = [subject for subject in subjects if subject.series.values]
    highest = max((value for subject in drawn for value in subject.series.values), default=1)
    step = _round_step(highest / 5)
    top = -(-highest // step) * step
    moments = [(f"Battle {number}", entry) for number, entry in enumerate(clock.battles, 1)]
    rows = [(name, [f"{subject.series.after(entry):,}" for subject in drawn]) for name, entry in moments]
    return Plot(
        title,
        unit,
        note,
        [_trace(subject, clock, top) for subject in drawn],
        [(f"{100 - 100 * level / top:.1f}", short(level)) for level in range(0, top + 1, step)],
        clock.ticks,
        [*rows, ("Now", [f"{subject.series.now:,}" for subject in drawn])],
    )
