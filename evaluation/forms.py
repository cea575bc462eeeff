"""The pages check their forms with the API's serializers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.serializers import Serializer

from accounts.guards.stale_forms import State, stale_form_error
from corpus.models import Corpus
from jobs.core.errors import UserError
from linguistics.languages import LANGUAGES

# By the first word of a field's name.
_FIELD_LABELS = {
    "name": gettext_lazy("Name"),
    "corpus": gettext_lazy("Corpus"),
    "lang": gettext_lazy("Language"),
    "origin": gettext_lazy("Origin"),
    "topic": gettext_lazy("Origin"),
    "credit": gettext_lazy("Credit"),
    "files": gettext_lazy("Files"),
    "trees": gettext_lazy("MeSH trees that were labelled"),
    "qrels": gettext_lazy("Judgements"),
    "topics": gettext_lazy("Topics"),
    "terms": gettext_lazy("Most frequent ambiguous terms"),
    "per": gettext_lazy("Occurrences of each, at most"),
    "seed": gettext_lazy("Seed"),
}


def accepted(form: type[Serializer], request: HttpRequest, data: Any = None) -> dict[str, Any]:
    """Returns a form's checked values, or raises a `UserError` with a line for each fault."""
    if data is None:
        data = request.POST.copy()
        data.update(request.FILES)
    if "corpus_id" in data:
        data["corpus"] = _chosen_corpus(request, data["corpus_id"]).name
    given = form(data=data, context={"request": request})
    if given.is_valid():
        return dict(given.validated_data)
    raise UserError("\n".join(_lines(given.errors)))


def corpus_and_language_choices(request: HttpRequest) -> dict[str, Any]:
    """What the forms offer, and under `sent` what a refused one held."""
    corpora = Corpus.objects.visible_to(request.user).filter(searchable=True)
    fields = ("name", "corpus_id", "lang", "trees", "origin", "credit", "terms", "per_term", "seed")
    sent = {field: request.POST.get(field, "") for field in fields}
    return {"corpora": corpora, "languages": LANGUAGES, "sent": sent}


@contextmanager
def refusal_shown(request: HttpRequest) -> Iterator[None]:
    """Runs the block in one transaction. A `UserError` undoes it and shows on the next page."""
    try:
        with transaction.atomic():
            yield
    except UserError as refusal:
        messages.error(request, str(refusal))


def refuse_if_stale(request: HttpRequest, state: State) -> None:
    """Raises a UserError that says what has changed since the form was drawn."""
    if error := stale_form_error(request.POST, state):
        raise UserError(error)


def _chosen_corpus(request: HttpRequest, key: str) -> Corpus:
    """A page names a corpus by its key, as another may have got its name since."""
    for corpus in Corpus.objects.visible_to(request.user):
        if str(corpus.pk) == key:
            return corpus
    raise UserError(_("The corpus that you chose is no longer there."))


def _lines(errors: dict[Any, Any]) -> list[str]:
    lines = []
    for field, causes in errors.items():
        label = _FIELD_LABELS.get(str(field).partition("_")[0])
        for cause in _lines(causes) if isinstance(causes, dict) else causes:
            lines.append(f"{label}: {cause}" if label else str(cause))
    return lines
