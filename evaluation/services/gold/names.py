"""Names of gold sets and labellings. Two that differ only by case count as one."""

from itertools import count

from django.db.models import QuerySet

from accounts.roles import Visitor
from corpus.core import limits
from evaluation.models import GoldSet, Labelling
from jobs.core.errors import UserError
from linguistics.messages import message


def check_gold_set_name(user: Visitor, name: str, kind: str) -> None:
    """Raises a `UserError` if a gold set of this kind has the name.

    Only sets that the user may see count: a refusal would give away the others' names.
    """
    if taken := _taken(GoldSet.objects.visible_to(user).filter(kind=kind), name):
        raise UserError(message("There is already a gold set called {name}.", name=taken))


def check_labelling_name(user: Visitor, name: str) -> None:
    """Raises a `UserError` if the name is taken, for a labelling or for its future gold set."""
    if taken := _taken(Labelling.objects.visible_to(user), name):
        raise UserError(message("There is already a labelling called {name}.", name=taken))
    check_gold_set_name(user, name, GoldSet.Kind.SENSES)


def name_for_gold_set(user: Visitor, labelling: Labelling) -> str:
    """The labelling's name, with a number if a gold set has taken it."""
    sets = GoldSet.objects.visible_to(user).filter(kind=GoldSet.Kind.SENSES)
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (labelling.name[: limits.NAME_CHARACTERS - len(end)] + end for end in endings)
    return next(name for name in names if not _taken(sets, name))


def _taken(rows: QuerySet[GoldSet] | QuerySet[Labelling], name: str) -> str:
    # Compared here, since SQLite knows the case of ASCII letters only.
    names = rows.values_list("name", flat=True)
    return next((other for other in names if other.casefold() == name.casefold()), "")
