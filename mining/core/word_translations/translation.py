"""One translation of a word."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Translation:
    """A word that translates another, and how far it can be trusted."""

    norm: str
    # As people write it.
    word: str
    probability: float
    # Whether it stands for the whole word and may make a full match. An unsure one may only rank.
    confirmed: bool
    # Whether a curator gave it.
    corrected: bool = False
