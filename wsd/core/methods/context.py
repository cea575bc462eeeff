"""What a disambiguator sees, and what it must do."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse
from typing import Any, Protocol

from linguistics.sentences import split_sentences
from linguistics.tokens import Tokens
from wsd.core.candidates.inventory import is_none_of_these
from wsd.core.mentions import Mention, SenseDecision


@dataclass(frozen=True)
class Context:
    """A text with its mentions before any sense is chosen, which is what a disambiguator reads."""

    tokens: Tokens
    mentions: Sequence[Mention]
    journal: str = ""
    # Only the bilingual method looks at it.
    translation: "Context | None" = None
    # What a disambiguator has worked out for this text and needs again for its next mention.
    prepared: dict[object, Any] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return [start for start, _ in split_sentences(self.tokens.text, self.tokens.lang)]

    def sentence_of(self, mention: Mention) -> int:
        """Returns the number of the sentence in which a mention starts."""
        return bisect_right(self._sentence_starts, mention.start)

    def words_of(self, mention: Mention) -> str:
        """Returns a mention as it is written."""
        return self.tokens.text[mention.start : mention.end]

    @cached_property
    def _by_senses(self) -> dict[tuple[str, ...], list[Mention]]:
        grouped: dict[tuple[str, ...], list[Mention]] = {}
        for mention in self.mentions:
            grouped.setdefault(mention.candidates, []).append(mention)
        return grouped

    def repeats(self, mention: Mention) -> list[Mention]:
        """Returns all mentions with the same senses as this one, itself among them."""
        return self._by_senses.get(tuple(filterfalse(is_none_of_these, mention.candidates)), [])

    def neighbours(self, mention: Mention) -> list[Mention]:
        """Returns the text's other terms that are not nested.

        A term's own repeats are left out, since they say nothing about its sense.
        """
        senses = set(mention.candidates)
        return [
            other
            for other in self.mentions
            if not other.nested
            and (other.end <= mention.start or other.start >= mention.end)
            and set(other.candidates) != senses
        ]


class Disambiguator(Protocol):
    """A method of word sense disambiguation."""

    def choose(self, context: Context, mention: Mention) -> SenseDecision | None:
        """Chooses one of the mention's senses, or returns None to abstain."""


def clear_winner(
    scores: dict[str, float], method: str, evidence: dict[str, list[str]] | None = None
) -> SenseDecision | None:
    """Chooses the sense with the highest score, and abstains on a tie or without any score.

    The decision gives each sense its share of all scores.
    """
    (winner, best), *rivals = sorted(scores.items(), key=lambda item: -item[1])
    if best <= 0 or (rivals and rivals[0][1] == best):
        return None
    total = sum(scores.values())
    return SenseDecision(
        winner,
        round(best / total, 3),
        method,
        tuple(dict.fromkeys((evidence or {}).get(winner, ())))[:6],
        tuple((sense, round(score / total, 3)) for sense, score in rivals),
    )
