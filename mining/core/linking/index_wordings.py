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
from terminology.core.records import LinkType
from terminology.core.thesaurus.categories import Category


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
            if any(
                tree.is_below(concept, other) and not tree.is_general(other) for other in context
            ):
                return below(own, Method.PARAPHRASE, LIKELY)
            if not under or (tree.akin(concept, context) and not tree.is_general(concept)):
                return below(own, Method.PARAPHRASE)
        specific = [concept for concept in under if not tree.is_general(concept)] or under
        return below((specific[0],), Method.CODE) if specific else None

    def _closer(self, concepts: Sequence[str], own: Sequence[str]) -> str | None:
        below = (c for c in concepts for other in own if self._tree.is_below(c, other))
        return next((concept for concept in below if concept not in own), None)

    def _under(self, code: str) -> list[str]:
        """A code's disorders, without the site or the poison that it combines them with."""
        under, category = self._concepts.under(code), self._tree.thesaurus.category
        return [id for n, id in enumerate(under) if not n or category(id) == Category.DISORDER]
