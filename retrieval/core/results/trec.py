"""Rankings in the format of TREC runs."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

# Large enough to survive the 32-bit floats that evaluation tools read scores into.
STEP = 0.00001


def run_lines(topic: str, hits: Iterable[tuple[str, float]], tag: str) -> Iterator[str]:
    """Yields a run's lines for one topic's ranked documents and scores.

    Scores are made to fall strictly, since evaluation tools ignore ranks and reorder ties.
    """
    previous = float("inf")
    for rank, (document, score) in enumerate(hits, start=1):
        previous = min(round(score, 5), previous - STEP)
        yield f"{_column(topic)} Q0 {_column(document)} {rank} {previous:.5f} {tag}"


def _column(name: str) -> str:
    return "".join(quote(character) if character.isspace() else character for character in name)
