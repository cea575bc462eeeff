"""Links a diagnosis that an alphabetical index files under ICD codes."""

from collections.abc import Sequence

from mining.core.linking import outline
from mining.core.linking.concepts import Concepts
from mining.core.linking.diagnoses import Diagnoses
from mining.core.linking.known_names import KnownNames
from mining.core.linking.methods import (
    CONFIRMED,
    LIKELY,
    Finding,
    Method,
    below,
)
from mining.core.linking.reading import Fit, Reader
from mining.core.linking.titles import members, trimmed
from terminology.core.codes import parent_code
from terminology.core.records import LinkType
from terminology.core.thesaurus.categories import Category

# Anatomical conditions and pathologic processes.
_LESIONS = ("C23.300", "C23.550")
_UNSPECIFIED = ".9"


class IndexWordings:
    """Goes by a wording's own words, and by its code where that tells more or they stray."""

    def __init__(self, reader: Reader, concepts: Concepts, known: KnownNames) -> None:
        self._reader = reader
        self._tree = reader.hierarchy
        self._concepts = concepts
        self._known = known
        self._diagnoses = Diagnoses(reader.hierarchy)

    def link(self, text: str, lang: str, codes: Sequence[str]) -> Finding | None:
        """The wording's link. It is the same as a concept only if its words or a title say so."""
        under = self._under(codes[0])
        context = [concept for code in codes for concept in self._under(code)]
        is_disorder = outline.is_diagnosis(codes[0])
        reading = self._reader.read(text, lang)
        for hit in self._diagnoses.names(reading, context, is_disorder)[:1]:
            is_agreed = any(self._tree.in_line(hit.concept, other) for other in context)
            type = LinkType.NARROWER if hit.narrower else LinkType.SAME
            source = Method.OWN_WORDS if hit.fit == Fit.TERM else Method.PARAPHRASE
            return Finding(type, (hit.concept,), source, CONFIRMED if is_agreed else LIKELY)
        known = self._known.get(text)
        if known and known.type == LinkType.SAME and self._tree.akin(known.targets[0], context):
            return known.through(Method.CODE)
        title = trimmed(text)
        if title.text != text:
            reading = self._reader.read(title.text, lang)
        parts = [] if members(title.text) else self._diagnoses.parts(reading, context, is_disorder)
        own = tuple(hit.concept for hit in parts)
        is_whole = not (title.restricted or reading.uncovered(parts))
        if len(own) > 1 and is_whole and not self._closer(under, own):
            return below(own, Method.OWN_WORDS)
        # A code also takes in its concept's siblings: "Milzblutung" is filed under infarction.
        if own and under and self._is_sibling(own[0], under[0]):
            under = self._under(parent_code(codes[0]) or codes[0])
        # A paraphrase that the code does not bear out is often a chance: "cerebral sclerosis".
        if parts and context and parts[0].fit > Fit.VARIANT:
            own = own if any(self._tree.in_line(own[0], other) for other in context) else ()
        # An unspecified code is only a default: "Lymphom" is filed under non-Hodgkin lymphoma.
        if own and _UNSPECIFIED in codes[0] and not self._tree.is_general(own[0]):
            context = [other for other in context if not self._closer([other], own[:1])] or [own[0]]
        finding = self._nearest(own[:1], under, context)
        # The annotator finds that concept in these words without any link.
        if finding and any(
            (hit.concept,) == finding.targets and hit.fit <= Fit.VARIANT for hit in reading.hits
        ):
            return finding._replace(source=Method.OWN_WORDS)
        return finding

    def _nearest(
        self, own: tuple[str, ...], under: Sequence[str], context: Sequence[str]
    ) -> Finding | None:
        tree = self._tree
        if closer := self._closer(context, own):
            return below((closer,), Method.CODE, LIKELY)
        for concept in own:
            if self._is_under(concept, context):
                return below(own, Method.PARAPHRASE, LIKELY)
            if not under or (tree.akin(concept, context) and not tree.is_general(concept)):
                return below(own, Method.PARAPHRASE)
        specific = [concept for concept in under if not tree.is_general(concept)] or under
        return below((specific[0],), Method.CODE) if specific else None

    def _is_sibling(self, own: str, concept: str) -> bool:
        """Whether these are two different kinds of lesion."""
        tree = self._tree
        is_lesion = tree.is_general(own) and tree.within(own, _LESIONS)
        return is_lesion and tree.within(concept, _LESIONS) and not tree.in_line(own, concept)

    def _is_under(self, concept: str, context: Sequence[str]) -> bool:
        tree = self._tree
        return any(
            tree.is_below(concept, other) and not tree.is_general(other) for other in context
        )

    def _closer(self, concepts: Sequence[str], own: Sequence[str]) -> str | None:
        below = (c for c in concepts for other in own if self._tree.is_below(c, other))
        return next((concept for concept in below if concept not in own), None)

    def _under(self, code: str) -> list[str]:
        """A code's disorders, without the site or the poison that it combines them with."""
        under, category = self._concepts.under(code), self._tree.category
        return [id for n, id in enumerate(under) if not n or category(id) == Category.DISORDER]
