"""Charts as SVG. They stand alone in a file, and a page's style sheet can recolour them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

WIDTH, HEIGHT, LEFT, TOP, RIGHT = 480, 270, 54, 14, 466
LINE = 20
# Colour is never the only cue: each series has its own dashes too.
COLOURS = ("#0b6b73", "#b03a48", "#2a62b8", "#8f5a00", "#7346b5", "#2c7539")
DASHES = ("none", "8 4", "2 3", "10 3 2 3", "4 4", "14 4")
TICKS = (0, 0.2, 0.4, 0.6, 0.8, 1)
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Bar:
    name: str
    value: float
    low: float
    high: float


def curves(title: str, x_name: str, y_name: str, series: Sequence[Series]) -> str:
    """Both axes run from 0 to 1."""

    def place(x: float, y: float) -> tuple[float, float]:
        return round(LEFT + x * (RIGHT - LEFT), 1), round(HEIGHT - y * (HEIGHT - TOP), 1)

    parts = [
        _text((LEFT + RIGHT) / 2, HEIGHT + 38, x_name),
        f'<g transform="rotate(-90)">{_text(-(HEIGHT + TOP) / 2, 14, y_name)}</g>',
    ]
    for tick in TICKS:
        x, y = place(tick, tick)
        parts += [_rule(f"M{LEFT} {y}H{RIGHT}M{x} {TOP}V{HEIGHT}")]
        parts += [_text(x, HEIGHT + 18, f"{tick:g}"), _text(LEFT - 8, y + 4, f"{tick:g}", "end")]
    for number, one in enumerate(series):
        points, key = [place(*point) for point in one.points], HEIGHT + 60 + number * LINE
        line = " ".join(f"{x},{y}" for x, y in points)
        dots = "".join(f'<circle cx="{x}" cy="{y}" r="2.5"/>' for x, y in points)
        parts += [
            f'{_coloured(number)}{dots}<g fill="none" stroke="currentColor" stroke-width="2" '
            f'stroke-dasharray="{DASHES[number % len(DASHES)]}"><polyline points="{line}"/>'
            f'<path d="M{LEFT} {key}h40"/></g></g>',
            _text(LEFT + 50, key + 4, one.name, "start"),
        ]
    return _svg(title, HEIGHT + 56 + len(series) * LINE, parts)


def bars(title: str, rows: Sequence[Bar]) -> str:
    """From 0 to 1, each with its interval."""
    left, bottom = 170, TOP + len(rows) * (LINE + 6)

    def place(value: float) -> float:
        return round(left + value * (RIGHT - left), 1)

    parts = []
    for tick in TICKS:
        parts += [_rule(f"M{place(tick)} {TOP}V{bottom}")]
        parts += [_text(place(tick), bottom + 16, f"{tick:g}")]
    for number, row in enumerate(rows):
        y, low, high = TOP + number * (LINE + 6) + 13, place(row.low), place(row.high)
        parts += [
            _text(left - 8, y + 4, row.name if len(row.name) < 25 else f"{row.name[:23]}…", "end"),
            f'{_coloured(0)}<path opacity=".5" d="M{left} {y - 8}H{place(row.value)}v16H{left}z"/>'
            f'</g><path stroke="currentColor" d="M{low} {y - 4}v8m0 -4H{high}m0 -4v8"/>',
        ]
    return _svg(title, bottom + 24, parts)


def _coloured(number: int) -> str:
    number %= len(COLOURS)
    return f'<g class="series-{number}" color="{COLOURS[number]}" fill="currentColor">'


def _rule(path: str) -> str:
    return f'<path d="{path}" stroke="currentColor" opacity=".15"/>'


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{_escaped(words)}</text>'


def _escaped(words: str) -> str:
    return escape(_NOT_XML.sub("", words))


def _svg(title: str, height: int, parts: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" '
        'font-family="sans-serif" font-size="13" fill="currentColor">'
        f"<title>{_escaped(title)}</title>{''.join(parts)}</svg>"
    )
