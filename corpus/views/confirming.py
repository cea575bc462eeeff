"""Making a page's form act on the corpus, and on the state of it, that the page showed."""

from collections.abc import Callable, Sequence
from functools import wraps

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.guards.stale_forms import State, drawn_from, stale_form_error
from corpus.models import Corpus
from corpus.services.deletions import Loss


def with_corpus(view: Callable[[HttpRequest, Corpus], HttpResponse]) -> Callable[..., HttpResponse]:
    """Hands a view its corpus. A form sends the key, as the name may have passed to another."""

    @wraps(view)
    def resolve(request: HttpRequest, name: str) -> HttpResponse:
        key = request.POST.get("corpus", "")
        if not key.isdecimal():
            return view(request, get_object_or_404(Corpus, name=name))
        if corpus := Corpus.objects.filter(pk=key).first():
            return view(request, corpus)
        gone = _("%(name)s has been deleted since you opened the page. Nothing was changed.")
        messages.error(request, gone % {"name": name})
        return redirect("corpora")

    return resolve


def confirmation(
    request: HttpRequest,
    template: str,
    describe: Callable[[], tuple[dict[str, object], State]],
    act: Callable[[], HttpResponse],
) -> HttpResponse:
    """Shows a page, and acts on its POST unless what the page said has changed meanwhile.

    `describe` gives the template's context, and the state to which the admin agrees.
    """
    error = None
    if request.method == "POST":
        with transaction.atomic():
            if not (error := stale_form_error(request.POST, describe()[1])):
                return act()
    context, state = describe()
    context |= {"drawn_from": drawn_from(state), "error": error}
    return render(request, template, context, status=409 if error else 200)


def state_of(losses: Sequence[Loss]) -> State:
    """The losses, as the state of a form."""
    return {loss.kind: str(loss.count) for loss in losses}
