"""What an admin can do to corpora, from the pages, the API and the commands alike.

A change is made at once, in one transaction with its audit entry, so the latest act wins. An act
that changes nothing leaves no entry. Without a user, it came from the command line.
"""

from django.db import transaction

from accounts.roles import Visitor
from accounts.services import audit
from corpus.core.names import corpus_name
from corpus.models import Corpus
from jobs import queue
from jobs.core.errors import UserError
from linguistics.messages import message


@transaction.atomic
def set_public(user: Visitor | None, corpus: Corpus, public: bool) -> None:
    """Publishes a corpus or makes it private, which also ends all learning from it."""
    if not _switch(corpus, "public", public):
        return
    _switch(corpus, "learn_while_private", False)
    if public:
        audit.record(user, "made corpus public", corpus)
    else:
        audit.record(user, "made corpus private", corpus)


@transaction.atomic
def set_learning(user: Visitor | None, corpus: Corpus, on: bool) -> None:
    """Lets models learn from a private corpus, or makes them unlearn it."""
    if on and Corpus.objects.filter(pk=corpus.pk, public=True).exists():
        raise UserError(message("{name} is public, so it is learned from anyway.", name=corpus))
    if not _switch(corpus, "learn_while_private", on):
        return
    if on:
        audit.record(user, "allowed learning from private corpus", corpus)
    else:
        audit.record(user, "stopped learning from private corpus", corpus)


@transaction.atomic
def set_searchable(user: Visitor | None, corpus: Corpus, searchable: bool) -> None:
    """Brings a corpus into the search, or keeps it for training only."""
    if not _switch(corpus, "searchable", searchable):
        return
    if searchable:
        audit.record(user, "made corpus searchable", corpus)
    else:
        audit.record(user, "kept corpus for training only", corpus)


@transaction.atomic
def rename(user: Visitor | None, corpus: Corpus, name: str) -> None:
    """Gives a corpus another name, and with it its documents other addresses."""
    name, before = corpus_name(name), corpus.name
    if name == before:
        return
    if Corpus.objects.filter(name=name).exists():
        raise UserError(message("There is already a corpus called {name}.", name=name))
    refuse_lookalike(name, but=corpus)
    corpus.name = name
    corpus.save(update_fields=["name"])
    audit.record(user, "renamed corpus", f"{before} → {name}")


@transaction.atomic
def change(
    user: Visitor,
    corpus: Corpus,
    name: str | None = None,
    public: bool | None = None,
    searchable: bool | None = None,
    learn_while_private: bool | None = None,
) -> None:
    """Applies all the settings that are given, or none of them if one is refused."""
    if name is not None:
        rename(user, corpus, name)
    if public is not None:
        set_public(user, corpus, public)
    if searchable is not None:
        set_searchable(user, corpus, searchable)
    if learn_while_private is not None:
        set_learning(user, corpus, learn_while_private)


def refuse_lookalike(name: str, but: Corpus | None = None) -> None:
    """Refuses a new name that differs only by case from that of a corpus other than `but`."""
    # Compared here, since SQLite knows the case of ASCII letters only.
    taken = [corpus.name for corpus in Corpus.objects.only("name") if corpus != but]
    alike = [other for other in taken if other.casefold() == name.casefold()]
    if alike and name not in alike:
        raise UserError(
            message(
                "{name} differs from the corpus {other} only by case. "
                "Use that spelling to add to it, or choose another name.",
                name=name,
                other=alike[0],
            )
        )


def _switch(corpus: Corpus, flag: str, on: bool) -> bool:
    """Sets a flag, and says whether the stored row had it otherwise."""
    setattr(corpus, flag, on)
    changed = Corpus.objects.filter(pk=corpus.pk, **{flag: not on}).update(**{flag: on})
    if changed:
        # Each flag decides what the models, the statistics or the index are made from.
        queue.request_refresh()
    return bool(changed)
