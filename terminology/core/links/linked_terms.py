"""Which terms of a link enter the gazetteer, under the link's concepts.

Brands, synonyms and abbreviations are often spelled like ordinary words. Such a term counts in
queries only, where someone chose it, or not at all.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from linguistics.languages import FUNCTION_WORDS, LANGUAGES
from terminology.core.gazetteer.filings import (
    Filing,
    is_ordinary,
    is_short,
    is_systematic,
    looks_like_code,
    words_of,
)
from terminology.core.gazetteer.term_variants import Rank
from terminology.core.links import OWN_WORDS
from terminology.core.links.store import StoredLink
from terminology.core.links.vocabularies import is_code, is_wording
from terminology.core.records import LinkType, TermRecord
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.categories import Category

_MARKUP = re.compile(r"[&{}<>=|#]")
_NUMBERING = re.compile(r"(?:(?:Type?|Grade?|Stadium|Stage) )?(?:[IVX]+|\d+)")
_REMAINDERS = ("other", "andere", "anderer", "anderes", "sonstige", "sonstiger", "sonstiges")
_ABBREVIATION = re.compile(r"(?=(?:[^A-ZÄÖÜ]*[A-ZÄÖÜ]){2})\S{2,8}")
# Latin names stand in texts of these languages as they are.
_USING_LATIN = ("de", "en")
_SHORTEST_ABBREVIATION = 3
_LONGEST_AMBIGUOUS_WORD = 12


def filings_of(link: StoredLink, thesaurus: Thesaurus) -> Iterator[Filing]:
    """Yields the subject's terms that may name the link's concepts."""
    if not _names_its_targets(link):
        return
    rank = Rank.WORDING if link.type == LinkType.NARROWER else Rank.LINKED
    is_drug = thesaurus.category(link.targets[0]) == Category.DRUG
    order = round(100 * (1 - link.confidence))
    for term in link.terms:
        if not _is_a_name(term):
            continue
        for lang in _USING_LATIN if term.lang == "la" else (term.lang,):
            # The cognates of 100,000 drug synonyms would be found in any text.
            rewordable = rank == Rank.LINKED and not is_drug and term.lang in ("de", "nl")
            filing = Filing(link.targets, lang, term.text, rank, order, rewordable=rewordable)
            # A product is seldom meant as its class, and a class's title, as "dermatologicals",
            # is spelled like an adjective.
            is_bare_title = is_code(link.subject) and lang == "en" and term.text.isalpha()
            if is_bare_title or (is_drug and rank == Rank.WORDING):
                filing = replace(filing, queries_only=True, rewordable=False)
            if sifted := _sifted(filing, is_drug, is_foreign=term.lang not in LANGUAGES):
                yield sifted


def _names_its_targets(link: StoredLink) -> bool:
    if link.type == LinkType.BROADER or OWN_WORDS in link.source:
        return False
    # Other concepts have their terms in the gazetteer under their own ids.
    return is_wording(link.subject) or (is_code(link.subject) and link.type == LinkType.SAME)


def _is_a_name(term: TermRecord) -> bool:
    """No formula, markup, number or fragment, and no remainder such as "other antiepileptics"."""
    text, words = term.text, words_of(term.text)
    opening = words[0].lower() if len(words) > 1 else ""
    is_fragment = opening in _REMAINDERS or (
        opening in FUNCTION_WORDS.get(term.lang, ()) and len(opening) > 1 and words[0].islower()
    )
    return not (
        is_fragment
        or is_systematic(text)
        or looks_like_code(text)
        or _MARKUP.search(text)
        or _NUMBERING.fullmatch(text)
    )


def _sifted(filing: Filing, is_drug: bool, is_foreign: bool) -> Filing | None:
    text, lang = filing.text, filing.lang
    for_queries = replace(filing, queries_only=True, rewordable=False)
    words = words_of(text)
    if _ABBREVIATION.fullmatch(text):
        is_telling = len(text) >= _SHORTEST_ABBREVIATION and not is_ordinary(text, lang)
        return replace(filing, rewordable=False) if is_telling else for_queries
    if len(words) != 1:
        is_slang = is_drug and all(is_ordinary(word, lang) or is_short(word) for word in words)
        return for_queries if is_slang or is_short(text) else filing
    is_english = (lang == "en" or is_drug) and is_ordinary(text, "en")
    if not (is_english or is_foreign or is_short(text) or is_ordinary(text, lang)):
        return filing
    if text.islower() or (is_english and lang == "en"):
        return None
    if is_english:
        # Words of an English query are also tried as German, and "relax" is no brand there.
        return replace(for_queries, lang="en", keeps_case=True)
    # "Hochdruckkrankheit" is in the dictionary too, but a word so long has one meaning.
    return filing if len(text) > _LONGEST_AMBIGUOUS_WORD and not is_drug else for_queries
