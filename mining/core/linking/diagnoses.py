"""Chooses, among the concepts in a diagnosis, those that it is a kind of."""

from collections.abc import Sequence

from mining.core.linking.hierarchy import Hierarchy
from mining.core.linking.reading import Fit, Hit, Reading
from terminology.core.links.vocabularies import is_supplementary
from terminology.core.thesaurus.categories import Category

_MOST_COMBINED = 3
# Disorders, behaviour and death. MeSH's C22 are the diseases of animals.
_DIAGNOSES = ("C", "F01", "F03")
_ANIMALS = ("C22",)
# Body regions and organs, but no tissues, cells or fluids.
_SITES = tuple(f"A{number:02}" for number in (*range(1, 10), 14, 17))


class Diagnoses:
    """Judges a reading by its context: the concepts that its code is known to fall under."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._tree = hierarchy
        self._category = hierarchy.thesaurus.category

    def names(self, reading: Reading, context: Sequence[str], is_disorder: bool) -> list[Hit]:
        """The concepts that the whole text names and that fit, those near the context first."""
        hits = [hit for hit in reading.names() if self._fits(hit, context, is_disorder)]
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
        hits = [hit for hit in reading.hits if self._fits(hit, context, True)]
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

    def _fits(self, hit: Hit, context: Sequence[str], is_disorder: bool) -> bool:
        tree, concept = self._tree, hit.concept
        if tree.says_nothing(concept):
            return False
        if any(tree.in_line(concept, other) for other in context):
            return True
        category = self._category(concept)
        if is_disorder:
            if category != Category.DISORDER and not tree.within(concept, _DIAGNOSES):
                return False
            if category == Category.OTHER or tree.within(concept, _ANIMALS):
                return tree.akin(concept, context)
        elif category == Category.ANATOMY or tree.within(concept, ("Z",)):
            return False
        # A guess at the words needs the context's support.
        if hit.fit == Fit.SCATTERED and len(hit.words) > 1:
            return False
        if hit.fit <= (Fit.VARIANT if context else Fit.PARAPHRASE):
            return True
        return tree.is_general(concept) or tree.akin(concept, context)
