"""Which terms enter the gazetteer, and on what conditions.

Descriptors enter whole. Supplementary records and linked vocabularies are ten times as many, and
full of trade names and acronyms that are spelled like something else, so theirs are sifted.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace

from linguistics.dictionary import dictionary
from linguistics.languages import FUNCTION_WORDS
from terminology.core.gazetteer.term_variants import (
    Rank,
    TermVariant,
    adjective_variants,
    variants_of,
)
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus.categories import Category
from terminology.core.thesaurus.merging import LISTED

_WORD = re.compile(r"[^\W_]+")
# Nobody writes "2-(hydroxymethyl)-N,N-dimethylpiperidinium benzilate" just as MeSH has it.
_SYSTEMATIC = re.compile(r"[(\[].*[)\]].*[(\[]|[)\]]-?\w|\d-.+-\d.*-")
_CODE = re.compile(r"[A-Za-z][ -]?\d\d(?:\.\d+)?")
_MOST_WORDS = 6
_SHORTEST_GENERIC_NAME = 7
_SHORTEST_WORD = 5


@dataclass(frozen=True, slots=True)
class Filing:
    """A term on its way into the gazetteer."""

    # Several for a combination.
    concepts: tuple[str, ...]
    lang: str
    text: str
    rank: Rank
    # Among the senses of one rank, the lowest comes first.
    order: int = 0
    queries_only: bool = False
    # Whether it also counts with its parts in another order, or as a cognate.
    rewordable: bool = True
    # Whether a text must write it with the same capitals, though it is no acronym.
    keeps_case: bool = False

    def pack(self) -> tuple[str, str, str]:
        """Encodes it as three texts: what it means and how, its language, and its words."""
        concepts, lang, text, *conditions = astuple(self)
        return json.dumps([concepts, *conditions]), lang, text

    @classmethod
    def unpack(cls, meaning: str, lang: str, text: str) -> "Filing":
        """Decodes what `pack` gave."""
        concepts, rank, *conditions = json.loads(meaning)
        return cls(tuple(concepts), lang, text, Rank(rank), *conditions)

    def variants(self) -> Iterator[TermVariant]:
        """Yields the spellings under which it is filed, each with its sense."""
        concept, *also = self.concepts
        for variant in variants_of(concept, self.lang, self.text, self.rank):
            if self.rank >= Rank.SUPPLEMENTARY and self._is_accident(variant):
                continue
            sense = variant.sense._replace(
                rank=max(self.rank, variant.sense.rank),
                cased=variant.sense.cased or (self.text if self.keeps_case else ""),
                also=tuple(also),
                order=self.order,
                queries_only=self.queries_only,
            )
            phrase_only = variant.respelled or bool(also) or not self.rewordable
            yield TermVariant(variant.norms, sense, phrase_only)

    def _is_accident(self, variant: TermVariant) -> bool:
        """The peptide "CD4 (81-92)" is not CD4, and the cement "Re-new" is not "renew"."""
        if variant.sense.rank == Rank.UNQUALIFIED:
            return True
        is_closed_up = variant.respelled and len(variant.norms) == 1
        return is_closed_up and is_ordinary(variant.norms[0], self.lang)


def variants_of_record(record: ConceptRecord) -> Iterator[tuple[str, TermVariant]]:
    """Yields the language and the variants of each term, but for those of the word list."""
    supplementary = is_supplementary(record.id)
    for term in record.terms:
        if term.source == LISTED:
            continue
        if supplementary:
            if filing := _supplementary(record, term):
                yield from ((term.lang, variant) for variant in filing.variants())
            continue
        rank = (
            Rank.PREFERRED
            if term.preferred
            else Rank.NARROWER
            if term.subordinate
            else Rank.SYNONYM
        )
        for variant in variants_of(record.id, term.lang, term.text, rank):
            yield term.lang, variant
        if term.lang == "en":
            yield from (
                ("en", each) for each in adjective_variants(record.id, record.category, term.text)
            )


def is_ordinary(word: str, lang: str) -> bool:
    """Whether the language's dictionary has the word, as a German noun or in small letters."""
    word, known = word.lower(), dictionary(lang)
    return (
        word in known
        or word in FUNCTION_WORDS.get(lang, ())
        or (lang == "de" and word.capitalize() in known)
    )


def words_of(text: str) -> list[str]:
    """Splits a term into its runs of letters and digits."""
    return _WORD.findall(text)


def looks_like_code(text: str) -> bool:
    """Whether a name, such as a compound's "E 11", would take the place of a diagnosis's code."""
    return _CODE.fullmatch(text) is not None


def is_systematic(text: str) -> bool:
    """Whether a name is a formula or a description, too long to be written the same twice."""
    return len(_WORD.findall(text)) > _MOST_WORDS or _SYSTEMATIC.search(text) is not None


def is_short(text: str) -> bool:
    """Whether a name has so few letters that other things have the same."""
    return sum(map(str.isalnum, text)) < _SHORTEST_WORD


def _supplementary(record: ConceptRecord, term: TermRecord) -> Filing | None:
    text, is_disorder = term.text, record.category == Category.DISORDER
    # A third are like "Abc1 protein, mouse", which no text has either way round.
    if (", " in text and not is_disorder) or is_systematic(text) or looks_like_code(text):
        return None
    words = _WORD.findall(text)
    rewordable = term.preferred and (is_disorder or text.isalpha())
    filing = Filing(
        (record.id,),
        term.lang,
        text,
        Rank.SUPPLEMENTARY,
        int(not term.preferred),
        False,
        rewordable,
    )
    if len(words) == 1 and is_ordinary(text, term.lang):
        # The dictionary has "remifentanil" too. Trade names, such as "Freedom", have capitals.
        is_generic = term.preferred and text.islower() and len(text) >= _SHORTEST_GENERIC_NAME
        return filing if is_generic else None
    is_trade_name = record.category == Category.DRUG and text.istitle()
    if is_trade_name and all(is_ordinary(word, term.lang) for word in words):
        return None
    if is_short(text) or (text.isupper() and text.isalpha()):
        return replace(filing, queries_only=True, rewordable=False)
    return filing
