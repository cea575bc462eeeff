"""Mentions within another concept's longer term, as "fever" is in "yellow fever"."""

from collections.abc import Callable, Sequence

from terminology.core.thesaurus.categories import Category
from wsd.core.mentions import Match, Mention

# From a concept's id to the value of its Category.
CategoryOf = Callable[[str], str]

# The inner and the outer kind of concept where a text on the outer is also one on the inner: as in
# "liver cirrhosis", "heart transplantation", "HIV infection", "iron deficiency", "pain management".
_STILL_MEANT = frozenset(
    (inner.value, outer.value)
    for inner, outer in (
        (Category.ANATOMY, Category.DISORDER),
        (Category.ANATOMY, Category.PROCEDURE),
        (Category.ORGANISM, Category.DISORDER),
        (Category.DRUG, Category.DISORDER),
        (Category.DISORDER, Category.PROCEDURE),
    )
)


def enclosed_mentions(mentions: Sequence[Mention], category_of: CategoryOf) -> set[int]:
    """The indexes of the mentions that only help to name something else. They are in text order."""
    enclosed = set()
    around: list[Mention] = []
    for number, mention in enumerate(mentions):
        if not mention.nested:
            around = [mention]
            continue
        around = [outer for outer in around if outer.end > mention.start]
        if any(_encloses(outer, mention, category_of) for outer in around):
            enclosed.add(number)
        around.append(mention)
    return enclosed


def _encloses(outer: Mention, inner: Mention, category_of: CategoryOf) -> bool:
    # "Kidney and bladder stones" names both, and the concepts of a combination share their span.
    if outer.match == Match.COORDINATION or inner.match == Match.CURATOR:
        return False
    if inner.end > outer.end or (inner.start, inner.end) == (outer.start, outer.end):
        return False
    if not inner.concept or inner.concept == outer.concept:
        return False
    meant = outer.concept or outer.candidates[0]
    return (category_of(inner.concept), category_of(meant)) not in _STILL_MEANT
