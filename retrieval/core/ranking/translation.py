"""The translations that a search uses for the words of a query."""

from typing import NamedTuple


class Translation(NamedTuple):
    """A norm of the other language that stands for a word or compound part of the query."""

    source: str
    source_lang: str
    norm: str
    lang: str
    # Against 1 for the likeliest.
    weight: float
    # Whether it can make a full match. Otherwise it only ranks.
    confirmed: bool
