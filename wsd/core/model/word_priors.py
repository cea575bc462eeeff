"""Learning English word priors from the headings and concepts of the papers that use a word."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from linguistics.stopwords import stop_norms
from linguistics.tokens import tokenize
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.categories import Category
from wsd.core.candidates.word_priors import is_everyday_english_word
from wsd.core.methods.context import Context

LANG = "en"
# A word misleads when indexers agree with fewer than this share of its documents.
AGREEMENT = 0.05
# A word stands for a term of two when at least this share of its documents has the concept.
SHORT_NAME_SHARE = 0.4
SHORT_NAME_DOCUMENTS = 5
SHORTEST_SHORT_NAME = 5
# "Pulmonary" is mostly met in papers on lung diseases, yet does not name them.
_MODIFIER = re.compile(r"(?:ik|al|ar|ary|ive|oid|ile|ate|ian|ous|yl|o|er)$|\d")
_SHORTENED = (Category.DISORDER, Category.DRUG)
# Indexers pass over these though the word means them: a trial has serum, and a case a cough.
_CONCRETE = (
    Category.ANATOMY,
    Category.DISORDER,
    Category.DRUG,
    Category.ORGANISM,
    Category.PROCEDURE,
)
# These mostly end the name of a disorder that the terminology lacks.
_GENERIC_NAMES = ("disease", "syndrome")
_PERSONS_AND_PLACES = ("M", "Z")


def everyday_terms(context: Context) -> set[str]:
    """Returns each sense of each everyday word that was read as a term, as "norm concept"."""
    return {
        f"{context.tokens.norms[mention.first]} {sense}"
        for mention in context.mentions
        if context.tokens.lang == LANG
        and not mention.nested
        and is_everyday_english_word(mention, context.tokens)
        for sense in mention.candidates
    }


def bare_words(context: Context) -> set[str]:
    """Returns the norms of the longer words that are part of no mention."""
    if context.tokens.lang != LANG:
        return set()
    norms = list(context.tokens.norms)
    for mention in context.mentions:
        norms[mention.first : mention.last] = [""] * (mention.last - mention.first)
    return {norm for norm in set(norms) if len(norm) >= SHORTEST_SHORT_NAME} - stop_norms(LANG)


def find_misleading(
    documents: Iterable[tuple[list[str], list[str]]], thesaurus: Thesaurus
) -> dict[str, list[str]]:
    """Returns, by norm, the senses that indexers almost never give to papers with the word.

    Each document is given as its `everyday_terms` and its headings.
    """
    ancestors, parents = cache(thesaurus.ancestors), cache(thesaurus.parents)
    uses: Counter[str] = Counter()
    agreed: Counter[str] = Counter()
    for terms, headings in documents:
        covered = set(headings).union(*map(ancestors, headings))
        for term in terms if headings else ():
            concept = term.split(" ", 1)[1]
            uses[term] += 1
            agreed[term] += concept in covered or any(p in headings for p in parents(concept))
    misleading: dict[str, list[str]] = {}
    for term in sorted(uses):
        norm, concept = term.split(" ", 1)
        doubtful = (agreed[term] + 0.5) / (uses[term] + 2) < AGREEMENT
        if doubtful and not _plainly_names(norm, concept, thesaurus):
            misleading.setdefault(norm, []).append(concept)
    return misleading


def find_short_names(
    documents: Iterable[tuple[list[str], list[str]]], thesaurus: Thesaurus
) -> dict[str, str]:
    """Returns, by norm, the concept of a two-word term that a bare word mostly stands for.

    Each document is given as its `bare_words` and the concepts that it shows.
    """

    @cache
    def shortenings(concept: str) -> frozenset[tuple[str, str]]:
        """A paper on type 2 diabetes speaks for Diabetes Mellitus too."""
        return frozenset(
            (norm, id)
            for id in (concept, *thesaurus.parents(concept))
            if thesaurus.category(id) in _SHORTENED
            for term in thesaurus.record(id).terms
            if term.lang == LANG and not term.subordinate and term.text.count(" ") == 1
            for norm in tokenize(term.text, LANG).norms
            if not _MODIFIER.search(norm)
        )

    uses: Counter[str] = Counter()
    together: Counter[tuple[str, str]] = Counter()
    for words, concepts in documents:
        bare = set(words)
        uses.update(bare)
        together.update({pair for c in set(concepts) for pair in shortenings(c) if pair[0] in bare})
    # The best supported comes last, and so stays.
    return {
        norm: concept
        for (norm, concept), count in sorted(together.items(), key=lambda item: (item[1], item[0]))
        if count >= max(SHORT_NAME_DOCUMENTS, SHORT_NAME_SHARE * uses[norm])
    }


def _plainly_names(norm: str, concept: str, thesaurus: Thesaurus) -> bool:
    trees = thesaurus.record(concept).tree_numbers
    concrete = thesaurus.category(concept) in _CONCRETE or any(
        number.startswith(_PERSONS_AND_PLACES) for number in trees
    )
    name = thesaurus.name(concept, LANG)
    return concrete and name.lower() not in _GENERIC_NAMES and tokenize(name, LANG).norms == [norm]
