"""Learning German word priors: the senses that English translations do not bear out.

A dictionary rightly gives "Tage" for Menstrual Cycle, but the translations speak of days.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from terminology.core.gazetteer import Gazetteer
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.categories import Category
from wsd.core.candidates.word_priors import german_word_norm
from wsd.core.methods.context import Context

LANG = "de"
# A sense is unconfirmed when under this share of the translations has it or a near concept.
AGREEMENT = 0.06

_ancestors = lru_cache(maxsize=20_000)(Thesaurus.ancestors)


def compare(
    german: Context, english: Context, thesaurus: Thesaurus, gazetteer: Gazetteer
) -> set[tuple[str, str, bool]]:
    """Returns each simple German word's norm and sense, and whether the English has it too."""
    found = {concept for mention in english.mentions for concept in mention.candidates}
    covered = found.union(*(_ancestors(thesaurus, concept) for concept in found))
    return {
        (norm, sense, sense in covered or not found.isdisjoint(thesaurus.parents(sense)))
        for mention in german.mentions
        # A compound is seldom ambiguous, and its English often too free to be matched.
        if (norm := german_word_norm(mention, german.tokens))
        and not gazetteer.compound_parts(norm, LANG)
        if not mention.nested
        for sense in mention.candidates
    }


def find_unconfirmed(
    compared: Iterable[tuple[str, str, bool]], thesaurus: Thesaurus
) -> dict[str, list[str]]:
    """Returns, by norm, the senses that almost no translation has.

    A disorder is spared if the word has a confirmed sense, since the translations may just lack its
    field.
    """
    uses: Counter[tuple[str, str]] = Counter()
    agreed: Counter[tuple[str, str]] = Counter()
    for norm, sense, agrees in compared:
        uses[norm, sense] += 1
        agreed[norm, sense] += agrees
    doubted = {pair for pair in uses if (agreed[pair] + 0.5) / (uses[pair] + 2) < AGREEMENT}
    confirmed = {norm for norm, _ in uses.keys() - doubted}
    unconfirmed: dict[str, list[str]] = {}
    for norm, sense in sorted(doubted):
        if norm not in confirmed or thesaurus.category(sense) != Category.DISORDER:
            unconfirmed.setdefault(norm, []).append(sense)
    return unconfirmed
