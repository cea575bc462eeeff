"""Reads the name of a drug, of a mixture or of a class of drugs."""

import re
from collections.abc import Sequence

from rapidfuzz.fuzz import ratio

from linguistics.memo import Memo
from linguistics.spelling import fold
from mining.core.linking.methods import INFERRED, LIKELY, Finding, Method
from mining.core.linking.reading import Fit, Hit, Reader
from mining.core.linking.titles import trimmed
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.records import LinkType
from terminology.core.thesaurus.categories import Category

_FLAGS = re.IGNORECASE
_IN_MIXTURES = re.compile(
    r"(?:,? in|,) (?:combination|Kombination)\w*.*|^(?:combinations of|Kombinationen von) ", _FLAGS
)
_AND = re.compile(r",? (?:and|und|with|mit) |, (?=\D)| ?[/+] ?", _FLAGS)
# What may stand beside a drug's name without making it another drug.
_BESIDE = re.compile(
    r""",\ .* | \ (?:for|used|zur|zum|für|bei|gegen|incl\.|inkl\.)\ .*
    | [ -]?(?:derivatives?|derivate?|compounds|verbindungen|preparations|zubereitungen|präparate
        | analogues|analoga|haltige\ \w+)$
    | \ (?:(?:di|tri|hemi|mono)?(?:sodium|potassium|calcium|hydrochloride|hydrate)|acetate|bromide
        | chloride|citrate|fumarate|maleate|mesylate|besylate|phosphate|succinate|sulfate|tartrate
        | alfa|beta|pegol)$
    | ^(?:herbal|pflanzliche|selective|selektive|systemic|topical|natural|synthetic|human)\ """,
    _FLAGS | re.VERBOSE,
)
_EITHER = re.compile(" (?:and|und) ", _FLAGS)
_CLOSE = 85
_KIN = re.compile(r" (?:and|und) (?:analog|deriv|similar|related|ähnlich|verwandt).*", _FLAGS)
# Plants, and food such as cod liver oil.
_REMEDIES = ("D", "B01.650", "B01.875", "G07.203", "J02")


class Substances:
    """Accepts whole names only, since "aldose reductase inhibitor" is no aldose reductase."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._tree = reader.hierarchy
        self._found: Memo[tuple[str, str], Finding | None] = Memo(
            lambda pair: self._find(*pair), 20_000
        )

    def find(self, text: str, lang: str) -> Finding | None:
        """The same drug, one that this is a form of, or the drugs that it is a mixture of."""
        return self._found[text, lang]

    def _find(self, text: str, lang: str) -> Finding | None:
        if hit := self.named(text, lang):
            confidence = LIKELY if hit.fit <= Fit.VARIANT else INFERRED
            return Finding(LinkType.SAME, (hit.concept,), Method.NAME, confidence)
        title = trimmed(text)
        bare = _IN_MIXTURES.sub("", title.text)
        if bare != text and (hit := self.named(bare, lang)):
            # "Serotonin (5HT3) antagonists" are only some.
            is_less = title.restricted or bare != title.text or not text.startswith(bare)
            type = LinkType.NARROWER if is_less else LinkType.SAME
            return Finding(type, (hit.concept,), Method.NAME, INFERRED)
        if len(parts := _AND.split(bare)) > 1:
            hits = [self._form_of(part, lang) for part in parts]
            concepts = tuple(dict.fromkeys(hit.concept for hit in hits if hit))
            if all(hits) and len(concepts) > 1:
                return Finding(LinkType.COMBINATION, concepts, Method.TITLE, INFERRED)
            hit = hits[0]
        else:
            hit = self._form_of(bare, lang)
        return Finding(LinkType.NARROWER, (hit.concept,), Method.TITLE, INFERRED) if hit else None

    def named(self, text: str, lang: str) -> Hit | None:
        """The drug or class that the whole text names."""
        if hit := self._first(self._reader.named(text, lang)):
            return hit
        hits = self._reader.read(text, lang).names()
        return self._first([h for h in hits if h.fit != Fit.COGNATE or self._is_close(text, h)])

    def _is_close(self, text: str, hit: Hit) -> bool:
        """As cognates, piperaquine and piperazine are one."""
        names = (fold(term.text) for term in self._tree.thesaurus.record(hit.concept).terms)
        return " " in text or any(ratio(fold(text), name) >= _CLOSE for name in names)

    def _form_of(self, text: str, lang: str) -> Hit | None:
        while not (hit := self.named(text, lang)):
            if (shorter := _BESIDE.sub("", text, 1).strip()) in (text, ""):
                break
            text = shorter
        return hit

    def _first(self, hits: Sequence[Hit]) -> Hit | None:
        thesaurus = self._tree.thesaurus
        drugs = [
            hit
            for hit in hits
            if not self._tree.says_nothing(hit.concept)
            and (
                thesaurus.category(hit.concept) == Category.DRUG
                or self._tree.within(hit.concept, _REMEDIES)
            )
        ]
        return min(drugs, key=lambda hit: (hit.fit, is_supplementary(hit.concept)), default=None)


def is_list(text: str) -> bool:
    """Whether a class's name lists kinds of drug, each on its own."""
    return bool(_EITHER.search(_KIN.sub("", _BESIDE.sub("", text)))) and not _IN_MIXTURES.search(
        text
    )
