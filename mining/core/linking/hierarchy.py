"""What the linker asks about MeSH's tree, with the answers remembered."""

import re
from collections.abc import Iterable

from linguistics.memo import Memo
from terminology.core.links.vocabularies import is_descriptor, is_supplementary
from terminology.core.thesaurus import Thesaurus

# Disease and its attributes ("Recurrence"), Neoplasms by Site, Pharmaceutical Preparations.
_EMPTY = re.compile(r"C23\.550\.(?:288|291)(?:\.\d+)?|C04\.(?:557|588)|D26")
# Processes and lesions that occur in any organ: Hemorrhage, Cysts, Fistula, Infections.
_GENERAL = re.compile(r"C23\.(?:300|550)(?:\.\d+)?|C\d\d|C04\.182|C01\.830(?:\.025)?|C23\.888")


def is_mesh(id: str) -> bool:
    """Tells MeSH's descriptors and supplementary records from all other ids."""
    return is_descriptor(id) or is_supplementary(id)


class Hierarchy:
    """Compares concepts by their places. A supplementary record stands below its descriptors."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self.thesaurus = thesaurus
        self._ancestors: Memo[str, frozenset[str]] = Memo(
            lambda id: frozenset(thesaurus.ancestors(id)), 50_000
        )
        self._trees = Memo(self._tree_numbers, 50_000)
        self.category = Memo(thesaurus.category, 50_000).__getitem__

    def is_below(self, concept: str, other: str) -> bool:
        """Whether the concept is the other or a kind of it."""
        return concept == other or other in self._ancestors[concept]

    def in_line(self, concept: str, other: str) -> bool:
        """Whether either is the other or a kind of it."""
        return self.is_below(concept, other) or self.is_below(other, concept)

    def akin(self, concept: str, others: Iterable[str]) -> bool:
        """Whether the concept is in the same branch as one of the others, such as eye diseases."""
        own = {tree[:3] for tree in self._trees[concept]}
        return any(
            self.in_line(concept, other) or any(tree[:3] in own for tree in self._trees[other])
            for other in others
        )

    def within(self, concept: str, branches: tuple[str, ...]) -> bool:
        """Whether one of the concept's tree numbers begins in one of these ways."""
        return any(tree.startswith(branches) for tree in self._trees[concept])

    def says_nothing(self, concept: str) -> bool:
        """Whether it is true of nearly every diagnosis, or of every drug."""
        is_empty = any(map(_EMPTY.fullmatch, self._trees[concept]))
        return is_empty and not is_supplementary(concept)

    def is_general(self, concept: str) -> bool:
        """Whether it names a kind of disorder, but no place in the body."""
        trees = self._trees[concept]
        return bool(trees) and not is_supplementary(concept) and all(map(_GENERAL.fullmatch, trees))

    def tree_numbers(self, concept: str) -> tuple[str, ...]:
        """A descriptor's own, or those of a supplementary record's descriptors."""
        return self._trees[concept]

    def depth(self, concept: str) -> int:
        """Grows with how specific the concept is."""
        return len(self._ancestors[concept])

    def lowest(self, concepts: Iterable[str]) -> tuple[str, ...]:
        """Leaves out repeats, and each concept that another is a kind of."""
        kept: list[str] = []
        for concept in concepts:
            if not any(self.is_below(other, concept) for other in kept):
                above = [n for n, other in enumerate(kept) if self.is_below(concept, other)]
                kept = [other for n, other in enumerate(kept) if n not in above]
                kept.insert(above[0] if above else len(kept), concept)
        return tuple(kept)

    def shared(self, concepts: Iterable[str]) -> str | None:
        """The most specific concept that all of these are, or are kinds of."""
        common = frozenset.intersection(*(self._ancestors[each] | {each} for each in concepts))
        return max(common, key=lambda id: (self.depth(id), id), default=None)

    def _tree_numbers(self, concept: str) -> tuple[str, ...]:
        owners = self.thesaurus.parents(concept) if is_supplementary(concept) else (concept,)
        return tuple(tree for id in owners for tree in self.thesaurus.record(id).tree_numbers)
