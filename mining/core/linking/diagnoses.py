"""Chooses, among the concepts in a diagnosis, those that it is a kind of."""

import re
from collections.abc import Sequence

from mining.core.linking.hierarchy import Hierarchy
from mining.core.linking.reading import Fit, Hit, Reading
from mining.core.linking.words import keys_for
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.thesaurus.categories import Category

_MOST_COMBINED = 3
# Disorders, behaviour and death. MeSH's C22 are the diseases of animals.
_DIAGNOSES = ("C", "F01", "F03")
_MALFORMATIONS = ("C16.131",)
_INHERITED = re.compile(r"hereditary|familial|autosomal|x-linked|susceptibility", re.IGNORECASE)
_HEREDITY = frozenset(keys_for("hereditary", "autosomal"))
_MALIGNANT = frozenset(keys_for("malignant", "neoplasm"))
_ENCOUNTERS = (Category.PROCEDURE, Category.DISORDER, Category.ORGANISM)
_ANIMALS = ("C22",)
# Body regions and organs, but no tissues, cells or fluids.
_SITES = tuple(f"A{number:02}" for number in (*range(1, 10), 14, 17))


class Diagnoses:
    """Judges a reading by its context: the concepts that its code is known to fall under."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._tree = hierarchy
        self._category = hierarchy.category

    def names(self, reading: Reading, context: Sequence[str], is_disorder: bool) -> list[Hit]:
        """The concepts that the whole text names and that fit, those near the context first."""
        hits = [hit for hit in reading.names() if self._fits(hit, reading, context, is_disorder)]
        # MeSH has no headings for cancers, as it takes a site's neoplasms to be malignant.
        if _MALIGNANT.issubset(reading.keys):
            hits = [hit._replace(narrower=hit.narrower and hit.fit == Fit.TERM) for hit in hits]
        return sorted(
            hits,
            key=lambda hit: (
                not self._tree.akin(hit.concept, context),
                is_supplementary(hit.concept),
                hit.fit,
            ),
        )

    def parts(self, reading: Reading, context: Sequence[str], is_disorder: bool) -> list[Hit]:
        """The disorder that the text is about, then those it comes with; [] without the first."""
        hits = [hit for hit in reading.hits if self._fits(hit, reading, context, True)]
        if not is_disorder:
            # "Screening auf Diabetes" is no diabetes.
            return [h for h in hits if any(self._tree.is_below(h.concept, c) for c in context)][:1]
        lowest = self._tree.lowest(hit.concept for hit in hits)
        chosen: list[Hit] = []
        taken: set[int] = set()
        for hit in sorted(hits, key=lambda hit: self._rank(hit, reading, context, lowest)):
            if not chosen and min(hit.words) >= reading.head:
                return []
            if not hit.words <= taken and not (
                chosen
                and (
                    hit.words & taken
                    or any(self._tree.in_line(hit.concept, c.concept) for c in chosen)
                )
            ):
                chosen.append(hit)
                taken |= hit.words
        return chosen[:_MOST_COMBINED]

    def circumstance(self, reading: Reading, context: Sequence[str]) -> str | None:
        """The one disorder that a text names beside its head."""
        concepts = self._tree.lowest(
            hit.concept
            for hit in reading.hits
            if min(hit.words) >= reading.head
            and hit.fit <= Fit.PARAPHRASE
            and self._fits(hit, reading, context, True)
            and not self._tree.is_general(hit.concept)
        )
        return concepts[0] if len(concepts) == 1 else None

    def site(self, reading: Reading, parts: Sequence[Hit]) -> Hit | None:
        """The one body part that the text names beside these disorders."""
        taken = {number for hit in parts for number in hit.words}
        sites = [
            hit
            for hit in reading.hits
            if hit.fit <= Fit.PARAPHRASE
            and taken.isdisjoint(hit.words)
            and self._tree.within(hit.concept, _SITES)
        ]
        return sites[0] if sites and all(hit.words <= sites[0].words for hit in sites) else None

    def is_inherited_form(self, concept: str, reading: Reading) -> bool:
        """Rare inherited diseases often have the common disease's name among their terms."""
        words = _INHERITED.findall(self._tree.thesaurus.name(concept, "en"))
        return bool(words) and _HEREDITY.isdisjoint(reading.keys)

    def _rank(
        self, hit: Hit, reading: Reading, context: Sequence[str], lowest: Sequence[str]
    ) -> tuple[int, ...]:
        return (
            min(hit.words) >= reading.head,
            hit.concept not in lowest,
            self._tree.is_general(hit.concept),
            -len(hit.words),
            not any(self._tree.in_line(hit.concept, other) for other in context),
            hit.fit,
            -max(hit.words),
        )

    def _fits(self, hit: Hit, reading: Reading, context: Sequence[str], is_disorder: bool) -> bool:
        tree, concept = self._tree, hit.concept
        category = self._category(concept)
        if tree.says_nothing(concept) or category == Category.ANATOMY:
            return False
        if is_supplementary(concept) and self.is_inherited_form(concept, reading):
            return False
        if any(tree.in_line(concept, other) for other in context):
            return True
        if is_disorder:
            is_name = len(hit.words) == len(reading.keys)
            if category != Category.DISORDER and not (is_name and tree.within(concept, _DIAGNOSES)):
                return False
            # MeSH files "Deformity" under congenital ones.
            if tree.tree_numbers(concept) == _MALFORMATIONS and not is_supplementary(concept):
                return False
            if category == Category.OTHER or tree.within(concept, _ANIMALS):
                return tree.akin(concept, context)
        elif category not in _ENCOUNTERS:
            return False
        # A guess at the words needs the context's support.
        if hit.fit == Fit.SCATTERED:
            return len(hit.words) == 1 and tree.is_general(concept)
        if hit.fit <= (Fit.VARIANT if context else Fit.PARAPHRASE):
            return True
        return tree.is_general(concept) or tree.akin(concept, context)
