"""Curators' changes to a document's mentions."""

import re
from dataclasses import asdict

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.roles import Visitor
from corpus.core.records import Version
from corpus.models import Document
from jobs.core.errors import UserError
from jobs.queue import request_refresh
from terminology.local_terms import concept_id
from wsd.annotating import annotate_again
from wsd.core.corrections import Edit
from wsd.models import Correction

MAX_MENTION = 300


def correct(
    user: Visitor, document: Document, lang: str, start: int, end: int, concept: str
) -> Correction:
    """Gives the words at these offsets a concept, by id or name; an empty one removes theirs."""
    text = version_in(document, lang).text
    if not (0 <= start < end <= min(len(text), start + MAX_MENTION)) or not any(
        map(str.isalnum, text[start:end])
    ):
        raise UserError(_("Mark a few words of the text."))
    edit = Edit.at(text, lang, start, end, concept_id(concept) if concept else "")
    with transaction.atomic():
        account = user if isinstance(user, User) else None
        correction = Correction.objects.create(document=document, user=account, **asdict(edit))
        _changed(user, "corrected a mention", document)
    return correction


def withdraw(user: Visitor, correction: Correction) -> None:
    with transaction.atomic():
        correction.delete()
        _changed(user, "withdrew a correction", correction.document)


def place_of(document: Document, lang: str, words: str, occurrence: int | None) -> tuple[int, int]:
    """Counted by occurrence, because a browser's offsets are not the text's.

    Typed words have no occurrence, and mean the first place where they are whole words.
    """
    text = version_in(document, lang).text
    # The page shows any run of spaces as one, and a text field drops line breaks.
    pattern = r"\s+".join(map(re.escape, words.split()))
    places = [found.span() for found in re.finditer(pattern, text)]
    if occurrence is None:
        whole = re.search(rf"(?<!\w){pattern}(?!\w)", text)
        places, occurrence = [whole.span()] if whole else places, 0
    if not pattern or occurrence >= len(places):
        raise UserError(_("“%(words)s” is not in this text.") % {"words": words})
    return places[occurrence]


def version_in(document: Document, lang: str) -> Version:
    for version in document.versions:
        if version.lang == lang:
            return version
    raise UserError(_("The document has no text in this language."))


def _changed(user: Visitor, action: str, document: Document) -> None:
    annotate_again(document)
    audit.record(user, action, f"{document.corpus.name}/{document.external_id}")
    request_refresh()
