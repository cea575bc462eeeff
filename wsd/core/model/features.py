"""Context features: what texts and senses are compared by, the same in every language.

A word's feature is the start of its norm, which "Kolposkopie" and "colposcopy" share. Concepts are
features too, and join the words that are spelled differently.
"""

from functools import lru_cache

from linguistics.memo import Memo
from linguistics.stopwords import stop_norms
from terminology.core.gazetteer import Gazetteer
from wsd.core.mentions import Match, Mention

STEM_LENGTH = 7
# Marks a concept's feature; no word starts with it.
CONCEPT = "#"


@lru_cache(maxsize=8)
def features_by_norm(lang: str, gazetteer: Gazetteer) -> Memo[str, tuple[str, ...]]:
    """Maps a norm to its features and its compound parts'. Stop words and numbers have none."""

    def features(norm: str) -> tuple[str, ...]:
        if norm in stop_norms(lang) or len(norm) < 2 or norm[0].isdigit():
            return ()
        words = (norm, *gazetteer.compound_parts(norm, lang))
        return tuple(dict.fromkeys(word[:STEM_LENGTH] for word in words))

    return Memo(features)


def is_certain(mention: Mention) -> bool:
    """Tells whether a mention names one concept whatever its context, and so can teach."""
    return mention.concept is not None and not mention.nested and mention.match != Match.INVENTORY
