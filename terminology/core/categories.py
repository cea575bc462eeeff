"""The few kinds of concept that pages tell apart."""

from collections.abc import Sequence
from enum import StrEnum


class Category(StrEnum):
    DISORDER = "disorder"
    DRUG = "drug"
    ANATOMY = "anatomy"
    PROCEDURE = "procedure"
    ORGANISM = "organism"
    PHYSIOLOGY = "physiology"
    OTHER = "other"


# A descriptor in several branches takes the first that fits: blood pressure is filed under
# both physiology and examinations. G01, G02 and G17 are physics, chemistry and mathematics.
_BRANCHES = (
    (Category.DISORDER, ("C", "F03")),
    (Category.DRUG, ("D",)),
    (Category.ORGANISM, ("B",)),
    (Category.ANATOMY, ("A",)),
    (Category.PHYSIOLOGY, tuple(f"G{number:02}" for number in range(3, 17))),
    (Category.PROCEDURE, ("E", "F04.711", "F04.754")),
    (Category.PHYSIOLOGY, ("F01", "F02")),
)


def category_of_trees(tree_numbers: Sequence[str]) -> str:
    """Empty without a tree number, which leaves the choice to another source."""
    for category, branches in _BRANCHES:
        if any(number.startswith(branches) for number in tree_numbers):
            return category.value
    return Category.OTHER.value if tree_numbers else ""
