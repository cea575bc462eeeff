"""Cutting a text into plain and highlighted pieces, each character exactly once."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from wsd.core.mentions import Mention


@dataclass(frozen=True)
class Piece:
    """A stretch of text that is either plain or one highlight."""

    start: int
    text: str
    # The highlighted mention first, then those that begin inside it. Empty for plain text.
    mentions: tuple[Mention, ...] = ()

    def parts(self, edges: Sequence[int]) -> list[tuple[str, bool]]:
        """The text in order, and whether each part is marked.

        `edges` are the rising offsets at which a search's marks start and end in turn. Marks are
        cut to the pieces, since a phrase may begin inside one highlight and end in the next.
        """
        end = self.start + len(self.text)
        first, last = bisect_right(edges, self.start), bisect_left(edges, end)
        cuts = [at - self.start for at in (self.start, *edges[first:last], end)]
        return [
            (self.text[left:right], passed % 2 == 1)
            for passed, (left, right) in enumerate(pairwise(cuts), first)
        ]


def cut(text: str, mentions: Iterable[Mention], start: int, end: int) -> list[Piece]:
    """Cuts text[start:end] into pieces. A mention that begins inside a highlight joins that one."""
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
