"""Charts as SVG. They stand alone in a file, and a page's style sheet can recolour them."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from evaluation.core.reports.tables import written

WIDTH, HEIGHT, LEFT, TOP, RIGHT = 480, 270, 54, 14, 466
LINE = 20
# A bar chart is narrow, so that its text stays legible beside a table or on a phone.
BARS_WIDTH, BARS_MARGIN, BAR_ROW = 320, 14, 36
# Colour is never the only cue: each series has its own dashes too.
COLOURS = ("#0b6b73", "#b03a48", "#2a62b8", "#8f5a00", "#7346b5", "#2c7539", "#5c6470")
DASHES = ("none", "8 4", "2 3", "10 3 2 3", "4 4", "14 4", "8 3 2 3 2 3")
TICKS = (0, 0.2, 0.4, 0.6, 0.8, 1)
SCALES = (0.05, 0.1, 0.25, 1)
# In a caption, with room for a wide font.
LETTER_WIDTH = 6.5
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


@dataclass(frozen=True)
class Series:
    """The points of one curve."""

    name: str
    points: Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Bar:
    """A value with its interval."""

    name: str
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Chart:
    """A drawn chart, to be put in a page or a file."""

    title: str
    width: int
    height: int
    body: str

    @property
    def svg(self) -> str:
        """The chart as an SVG element, without a caption."""
        return self._svg(self.height, self.body)

    def captioned(self, note: str) -> str:
        """Returns the SVG with its title and `note` below, for a file that stands alone."""
        lines = textwrap.wrap(f"{self.title}. {note}", int(self.width / LETTER_WIDTH))
        caption = "".join(
            _text(4, self.height + 14 * number, line, "start")
            for number, line in enumerate(lines, start=1)
        )
        paper = '<rect width="100%" height="100%" fill="#fff"/>'
        body = f'{paper}{self.body}<g font-size="11">{caption}</g>'
        return self._svg(self.height + 14 * len(lines) + 8, body)

    def _svg(self, height: int, body: str) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {height}" '
            'role="img" font-family="sans-serif" font-size="13" fill="currentColor">'
            f"<title>{_escaped(self.title)}</title>{body}</svg>"
        )


def curves(title: str, x_name: str, y_name: str, series: Sequence[Series]) -> Chart:
    """Draws a line for each series, with a legend. Both axes run from 0 to 1."""

    def place(x: float, y: float) -> tuple[float, float]:
        return round(LEFT + x * (RIGHT - LEFT), 1), round(HEIGHT - y * (HEIGHT - TOP), 1)

    parts = [
        _text((LEFT + RIGHT) / 2, HEIGHT + 38, x_name),
        f'<g transform="rotate(-90)">{_text(-(HEIGHT + TOP) / 2, 14, y_name)}</g>',
    ]
    for tick in TICKS:
        x, y = place(tick, tick)
        parts += [_rule(f"M{LEFT} {y}H{RIGHT}M{x} {TOP}V{HEIGHT}")]
        parts += [
            _text(x, HEIGHT + 18, written(tick, "g")),
            _text(LEFT - 8, y + 4, written(tick, "g"), "end"),
        ]
    for number, one in enumerate(series):
        points, legend = [place(*point) for point in one.points], HEIGHT + 60 + number * LINE
        line = " ".join(f"{x},{y}" for x, y in points)
        dots = "".join(f'<circle cx="{x}" cy="{y}" r="2.5"/>' for x, y in points)
        parts += [
            f'{_coloured(number)}{dots}<g fill="none" stroke="currentColor" stroke-width="2" '
            f'stroke-dasharray="{DASHES[number % len(DASHES)]}"><polyline points="{line}"/>'
            f'<path d="M{LEFT} {legend}h40"/></g></g>',
            _text(LEFT + 50, legend + 4, one.name, "start"),
        ]
    return Chart(title, WIDTH, HEIGHT + 56 + len(series) * LINE, "".join(parts))


def bars(title: str, x_name: str, rows: Sequence[Bar]) -> Chart:
    """Draws bars with their intervals, each under its name so that no name is cut off."""
    left, right, bottom = BARS_MARGIN, BARS_WIDTH - BARS_MARGIN, len(rows) * BAR_ROW + 4
    scale = next((end for end in SCALES if all(row.high <= end for row in rows)), 1)

    def place(value: float) -> float:
        return round(left + value / scale * (right - left), 1)

    parts = [_text(BARS_WIDTH / 2, bottom + 36, x_name)]
    for tick in (share * scale for share in TICKS):
        parts += [
            _rule(f"M{place(tick)} 0V{bottom}"),
            _text(place(tick), bottom + 16, written(tick, "g")),
        ]
    for number, row in enumerate(rows):
        y, low, high = number * BAR_ROW + 26, place(row.low), place(row.high)
        parts += [
            _text(left + 3, y - 11, row.name, "start"),
            f'{_coloured(0)}<path opacity=".5" d="M{left} {y - 6}H{place(row.value)}v12H{left}z"/>'
            f'</g><path stroke="currentColor" d="M{low} {y - 4}v8m0 -4H{high}m0 -4v8"/>',
        ]
    return Chart(title, BARS_WIDTH, bottom + 42, "".join(parts))


def _coloured(number: int) -> str:
    number %= len(COLOURS)
    return f'<g class="series-{number}" color="{COLOURS[number]}" fill="currentColor">'


def _rule(path: str) -> str:
    return f'<path d="{path}" stroke="currentColor" opacity=".15"/>'


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{_escaped(words)}</text>'


def _escaped(words: str) -> str:
    return escape(_NOT_XML.sub("", words))
