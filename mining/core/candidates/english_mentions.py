"""The English side's mentions of concepts, whose translations mining looks for."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mining.core.alignment.bitext import Bitext, Integers
from mining.core.candidates.spans import PhraseSpans
from wsd.core.annotator import Annotator
from wsd.core.mentions import Match


@dataclass(frozen=True)
class EnglishMentions:
    """The mentions of concepts on a bitext's English side, as parallel arrays."""

    ids: list[str]
    # For each mention: its place in `ids`, and whether it lies in a longer one.
    concepts: Integers
    sentences: Integers
    spans: PhraseSpans
    nested: Integers


def find_english_mentions(
    bitext: Bitext, annotator: Annotator, progress: Callable[[int, int], None]
) -> EnglishMentions:
    """Annotates the English sentences. An ambiguous term counts only for its chosen sense."""
    numbers: dict[str, int] = {}
    rows = array("q")
    for sentence, pair in enumerate(bitext.pairs):
        progress(sentence, len(bitext.pairs))
        for m in annotator.annotate(pair.english, "en").mentions:
            # An abbreviation that a text makes up is no known synonym.
            if m.concept and m.match in (Match.TERM, Match.COMPOUND):
                concept = numbers.setdefault(m.concept, len(numbers))
                rows.extend((concept, sentence, m.first, m.last, m.nested))
    concepts, sentences, first, last, nested = np.asarray(rows).reshape(-1, 5).T
    origins = bitext.english.offsets[sentences]
    return EnglishMentions(
        list(numbers), concepts, sentences, PhraseSpans(origins + first, origins + last), nested
    )
