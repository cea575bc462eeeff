"""Cutting a text into plain and highlighted pieces, each character exactly once."""

from collections.abc import Iterable
from dataclasses import dataclass

from wsd.core.mentions import Mention


@dataclass(frozen=True)
class Piece:
    start: int
    text: str
    # The highlighted mention first, then those that begin inside it. Empty for plain text.
    mentions: tuple[Mention, ...] = ()


def cut(text: str, mentions: Iterable[Mention], start: int, end: int) -> list[Piece]:
    groups: list[list[Mention]] = []
    for mention in sorted(mentions, key=lambda m: (m.start, m.nested, -m.end)):
        if not start <= mention.start < end:
            continue
        if groups and mention.start < groups[-1][0].end:
            groups[-1].append(mention)
        else:
            groups.append([mention])
    pieces = []
    for group in groups:
        left, right = group[0].start, min(group[0].end, end)
        pieces += [Piece(start, text[start:left]), Piece(left, text[left:right], tuple(group))]
        start = right
    pieces.append(Piece(start, text[start:end]))
    return [piece for piece in pieces if piece.text]
