"""The pages that ask before a corpus or a document is deleted."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.guards.stale_forms import State
from accounts.roles import Role, role_required
from corpus.models import Corpus, Document
from corpus.services import deletions
from corpus.views.confirming import confirmation, state_of, with_corpus


@role_required(Role.ADMIN)
@with_corpus
def delete_corpus(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    """Lists all that goes with a corpus, and starts deleting it."""

    def describe() -> tuple[dict[str, object], State]:
        losses = deletions.losses_of_corpora(Corpus.objects.filter(pk=corpus.pk))
        return {"corpus": corpus, "losses": losses}, state_of(losses)

    def act() -> HttpResponse:
        return redirect(deletions.delete_corpus(request.user, corpus))

    return confirmation(request, "corpus/delete.html", describe, act)


@role_required(Role.ADMIN)
def delete_document(request: HttpRequest, pk: int) -> HttpResponse:
    """Lists all that goes with a document, and starts deleting it."""
    document = get_object_or_404(Document, pk=pk)

    def describe() -> tuple[dict[str, object], State]:
        losses = deletions.losses_of_document(document)
        return {"document": document, "losses": losses}, state_of(losses)

    def act() -> HttpResponse:
        return redirect(deletions.delete_document(request.user, document))

    return confirmation(request, "corpus/delete_document.html", describe, act)
