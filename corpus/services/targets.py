"""Agreeing on the corpus of an import, at the moment when a person asks for it."""

from dataclasses import replace

from django.db import transaction

from accounts.roles import Visitor
from corpus.core.names import corpus_name
from corpus.imports.targets import Target, check_terms
from corpus.models import Corpus
from corpus.services import corpora
from jobs.core.errors import UserError
from linguistics.messages import message


def check(wish: Target) -> Corpus | None:
    """The corpus of that name, if any. Refuses what would publish records unasked."""
    name = corpus_name(wish.name)
    corpus = Corpus.objects.filter(name=name).first()
    if corpus is None:
        corpora.refuse_lookalike(name)
    elif corpus.public and not wish.public:
        raise UserError(
            message(
                "{name} is public. Tick “Public” (--public, or public = true in the API and in a "
                "bundle) to add to it, or choose another name.",
                name=name,
            )
        )
    else:
        check_terms(corpus, wish)
    return corpus


def bind(wish: Target) -> Target:
    """The terms for the job, which leave a corpus that exists as it is."""
    corpus = check(wish)
    return replace(wish, name=corpus_name(wish.name), corpus=corpus.pk if corpus else None)


@transaction.atomic
def agree(user: Visitor | None, wish: Target) -> Target:
    """Like `bind`, but changes a corpus that exists as wished: now, and with an audit entry."""
    target = bind(wish)
    if corpus := Corpus.objects.filter(pk=target.corpus or 0).first():
        if wish.public:
            corpora.set_public(user, corpus, True)
        elif wish.learn_while_private:
            corpora.set_learning(user, corpus, True)
        if wish.searchable is not None:
            corpora.set_searchable(user, corpus, wish.searchable)
    return target
