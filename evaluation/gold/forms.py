"""The pages check their forms with the API's serializers."""

from typing import Any

from django.http import HttpRequest
from rest_framework.serializers import Serializer

from corpus.models import Corpus
from jobs.core.errors import UserError
from linguistics.languages import LANGUAGES


def accepted(form: type[Serializer], request: HttpRequest, data: Any = None) -> dict[str, Any]:
    """Raises a UserError with one line for each faulty field."""
    if data is None:
        data = request.POST.copy()
        data.update(request.FILES)
    given = form(data=data, context={"request": request})
    if given.is_valid():
        return dict(given.validated_data)
    raise UserError("\n".join(_lines(given.errors)))


def corpus_and_language_choices(request: HttpRequest) -> dict[str, Any]:
    corpora = Corpus.objects.visible_to(request.user).filter(searchable=True)
    return {"corpora": corpora, "languages": LANGUAGES}


def _lines(errors: dict[Any, Any]) -> list[str]:
    lines = []
    for field, causes in errors.items():
        prefix = "" if field == "non_field_errors" else f"{field}: "
        lines += [f"{prefix}{c}" for c in (_lines(causes) if isinstance(causes, dict) else causes)]
    return lines
