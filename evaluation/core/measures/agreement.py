"""How far people agree on the senses of a term."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

UNSPECIFIED = ""
# Person to the concept chosen for one occurrence.
Choices = Mapping[str, str]


@dataclass(frozen=True)
class Agreement:
    """Inter-annotator agreement on some occurrences: the raw share, and kappa."""

    # Occurrences that two or more people labelled.
    compared: int
    agreed: int
    # None where a measure is undefined.
    raw: float | None
    kappa: float | None


def agreed_sense(choices: Choices) -> str | None:
    """Returns the sense that two or more people all chose, or None.

    As in the MUCHMORE paper's section 2.3, "unspecified" counts against agreement.
    """
    senses = set(choices.values())
    if len(choices) < 2 or len(senses) > 1 or UNSPECIFIED in senses:
        return None
    return senses.pop()


def is_disputed(choices: Choices) -> bool:
    """Whether people differ. "Unspecified" differs from any sense."""
    return len(set(choices.values())) > 1


def measure_agreement(occurrences: Iterable[Choices]) -> Agreement:
    """Computes raw agreement and kappa over the occurrences with two or more labels."""
    compared = [choices for choices in occurrences if len(choices) > 1]
    if not compared:
        return Agreement(0, 0, None, None)
    agreed = sum(agreed_sense(choices) is not None for choices in compared)
    return Agreement(len(compared), agreed, agreed / len(compared), _kappa(compared))


def _kappa(compared: Sequence[Choices]) -> float | None:
    """Cohen's for two people and Fleiss's for more. "Unspecified" is a category of its own."""
    categories = {sense for choices in compared for sense in choices.values()}
    if len(categories) == 1:
        return None
    people, count = {person for choices in compared for person in choices}, len(compared)
    if len(people) == 2:
        first, second = (Counter(choices[person] for choices in compared) for person in people)
        chance = sum(first[sense] * second[sense] for sense in categories) / count**2
    else:
        chance = sum(
            (sum([*c.values()].count(sense) / len(c) for c in compared) / count) ** 2
            for sense in sorted(categories)
        )
    observed = sum(map(_share_of_agreeing_pairs, compared)) / count
    return (observed - chance) / (1 - chance)


def _share_of_agreeing_pairs(choices: Choices) -> float:
    pairs = sum(votes * (votes - 1) for votes in Counter(choices.values()).values())
    return pairs / (len(choices) * (len(choices) - 1))
