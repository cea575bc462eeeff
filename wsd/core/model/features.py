"""The features by which contexts are compared, the same in every language.

A word's clue is the start of its folded lemma, which "Kolposkopie" and "colposcopy" share.
Concepts join the words that are spelled differently.
"""

from functools import lru_cache

from linguistics.memo import Memo
from linguistics.stopwords import stop_norms
from terminology.core.gazetteer import Gazetteer
from wsd.core.mentions import Match, Mention

STEM_LENGTH = 7
# Marks a concept's clue; no word starts with it.
CONCEPT = "#"


@lru_cache(maxsize=8)
def clues_by_key(lang: str, gazetteer: Gazetteer) -> Memo[str, tuple[str, ...]]:
    def clues(key: str) -> tuple[str, ...]:
        if key in stop_norms(lang) or len(key) < 2 or key[0].isdigit():
            return ()
        words = (key, *gazetteer.compound_parts(key, lang))
        return tuple(dict.fromkeys(word[:STEM_LENGTH] for word in words))

    return Memo(clues)


def is_certain(mention: Mention) -> bool:
    """Whether the mention names one concept whatever its context."""
    return mention.concept is not None and not mention.nested and mention.match != Match.INVENTORY
