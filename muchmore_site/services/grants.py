"""Granting a private corpus to access groups."""

from collections.abc import Collection

from django.db import transaction

from accounts.models import AccessGroup
from accounts.roles import Visitor
from accounts.services import audit
from corpus.models import Corpus
from linguistics.messages import message


@transaction.atomic
def grant(admin: Visitor, corpus: Corpus, groups: Collection[AccessGroup]) -> None:
    """Lets exactly these groups read the corpus."""
    if {group.pk for group in groups} == set(granted_groups(corpus)):
        return
    corpus.groups.set(groups)
    names = ", ".join(map(str, groups)) or message("nobody")
    audit.record(admin, "granted corpus", message("{name} to {groups}", name=corpus, groups=names))


def granted_groups(corpus: Corpus) -> list[int]:
    """Returns the ids of the groups that may read the corpus."""
    return list(corpus.groups.order_by("pk").values_list("pk", flat=True))
