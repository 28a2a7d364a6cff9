"""Lays tracks out as a graph that runs down the page, three abreast, which is what a phone can read."""

import heapq
import textwrap
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from rules.chaos.packs import Packed, reachable

ABREAST = 3
WIDE, TALL = 104, 70
GAP, DROP, MARGIN = 12, 34, 12
WIDTH = ABREAST * (WIDE + GAP) - GAP + 2 * MARGIN
LINE, LETTERS, LINES = 14, 15, 3
# A longer link goes down the margin, and links past the last are left to the list.
LONGEST_THREAD, MOST_LINKS = 4, 12


@dataclass(frozen=True)
class Node:
    """`walked` holds the links that a force has taken. `veiled` marks that something unseen follows."""

    key: str
    name: str
    next: Sequence[str]
    state: str
    icon: str
    path: str = ""
    walked: Collection[str] = ()
    veiled: bool = False


@dataclass(frozen=True)
class Box:
    node: Node
    row: int
    x: int

    @property
    def y(self) -> int:
        return MARGIN + self.row * (TALL + DROP)

    @property
    def middle(self) -> int:
        return self.x + WIDE // 2

    @property
    def lines(self) -> list[tuple[int, str]]:
        wrapped = textwrap.wrap(self.node.name, LETTERS, max_lines=LINES, placeholder="…")
        return [(33 + LINE * place, line) for place, line in enumerate(wrapped)]


@dataclass(frozen=True)
class Link:
    path: str
    walked: bool
    back: bool


@dataclass(frozen=True)
class TrackMap:
    boxes: list[Box]
    links: list[Link]
    height: int
    width: int = WIDTH


def packed_nodes(tracks: Sequence[Packed]) -> list[Node]:
    def look(track: Packed) -> tuple[str, str]:
        return ("opening", "next") if track.opening else ("hidden", "seal") if track.hidden else ("ahead", "clock")

    return [Node(track.key, track.name, track.next, *look(track)) for track in tracks]


def _rows(keys: list[str], links: dict[str, list[str]]) -> Iterator[list[str]]:
    """Each track comes below all that lead to it. A loop is cut before its oldest track."""
    age = {key: place for place, key in enumerate(keys)}
    before = {key: set[str]() for key in keys}
    for key in keys:
        for later in set(links[key]) - {key}:
            before[later].add(key)
    ready = [(0, age[key], key) for key in keys if not before[key]]
    left, depth = set(keys), 0
    while left:
        if not ready:
            oldest = min(left, key=age.__getitem__)
            before[oldest].clear()
            ready.append((depth, age[oldest], oldest))
        row = [heapq.heappop(ready)[2] for _ in range(min(ABREAST, len(ready)))]
        left -= set(row)
        depth += 1
        for key in row:
            for later in links[key]:
                if key in before[later]:
                    before[later].remove(key)
                    if not before[later]:
                        heapq.heappush(ready, (depth, age[later], later))
        yield row


def _curve(start: int, top: int, end: int) -> str:
    """Across the space between two rows."""
    return f"C{start} {top + DROP // 2} {end} {top + DROP // 2 - 6} {end} {top + DROP - 6}"


def _link(start: Box, end: Box, gaps: dict[int, list[int]]) -> Link:
    walked, back = end.node.key in start.node.walked, end.row <= start.row
    lean = (end.middle - start.middle) // 8
    x, y, goal = start.middle + lean, start.y + TALL, end.middle - lean
    path = f"M{x} {y}"
    if back or end.row - start.row > LONGEST_THREAD:
        side = WIDTH - MARGIN // 3 if back else MARGIN // 3
        goal = end.middle + (WIDE // 3 if back else -WIDE // 3)
        return Link(f"{path}v8H{side}V{end.y - 10}H{goal}v9", walked, back)
    for row in range(start.row + 1, end.row):
        gap = min((abs(gap - x) + abs(gap - goal), abs(gap - goal), gap) for gap in gaps[row])[2]
        path += f"{_curve(x, y, gap)}v{TALL + 6}"
        x, y = gap, y + DROP + TALL
    return Link(f"{path}{_curve(x, y, goal)}v5", walked, back)


def _map(nodes: list[Node], links: dict[str, list[str]]) -> TrackMap:
    named, boxes, gaps = {node.key: node for node in nodes}, dict[str, Box](), {}
    above = defaultdict[str, list[int]](list)
    for number, row in enumerate(_rows([*named], links)):
        row.sort(key=lambda key: fmean(above[key] or [WIDTH / 2]))
        gap = GAP if len(row) == ABREAST else 3 * GAP
        left = (WIDTH - len(row) * (WIDE + gap) + gap) // 2
        edges = [left + place * (WIDE + gap) for place in range(len(row) + 1)]
        gaps[number] = [edge - gap // 2 for edge in edges]
        for key, x in zip(row, edges, strict=False):
            boxes[key] = Box(named[key], number, x)
            for later in links[key]:
                above[later].append(x + WIDE // 2)
    drawn = [_link(box, boxes[later], gaps) for key, box in boxes.items() for later in links[key]]
    height = max(box.y + TALL + (DROP if box.node.veiled else MARGIN) for box in boxes.values())
    return TrackMap([*boxes.values()], sorted(drawn, key=lambda link: link.walked), height)


def maps(nodes: Sequence[Node]) -> list[TrackMap]:
    """One for each story, and a last one for the tracks that stand alone."""
    keys = {node.key for node in nodes}
    links = {node.key: [key for key in node.next if key in keys][:MOST_LINKS] for node in nodes}
    either_way = {key: [*later] for key, later in links.items()}
    for key, following in links.items():
        for later in following:
            either_way[later].append(key)
    stories, seen = [], set[str]()
    for node in nodes:
        if either_way[node.key] and node.key not in seen:
            story = reachable([node.key], either_way)
            stories.append([each for each in nodes if each.key in story])
            seen |= story
    alone = [node for node in nodes if node.key not in seen]
    return [_map(story, links) for story in (*stories, alone) if story]
