"""Curators' changes to a document's mentions."""

import re
from dataclasses import asdict, dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from accounts.roles import Visitor
from accounts.services import audit
from corpus.core.records.record import Version
from corpus.models import Document
from jobs.artefacts import stamp
from jobs.core.errors import UserError
from jobs.queue import request_refresh
from linguistics.messages import message
from terminology.services.concepts import describe
from terminology.services.local_terms import concept_id
from wsd.annotations import annotate_again
from wsd.core.corrections import Edit
from wsd.models import Correction

MAX_MENTION = 300


@dataclass(frozen=True)
class Seen:
    """What a page showed of a document, so that a correction meant for that can be refused."""

    texts: str
    last_correction: int

    @classmethod
    def of(cls, document: Document) -> "Seen":
        last = document.corrections.aggregate(last=Max("pk"))["last"]
        return cls(stamp(document.texts), last or 0)

    def check_texts(self, document: Document) -> None:
        """Raises a UserError if the document's text has changed since the page was drawn."""
        if self.texts != stamp(document.texts):
            raise UserError(
                _(
                    "Nothing was saved, because the document was imported again with another text "
                    "after you opened it. This is its text now."
                )
            )


def correct(
    user: Visitor,
    document: Document,
    lang: str,
    start: int,
    end: int,
    concept: str,
    seen: Seen | None = None,
    replaces: int | None = None,
) -> Correction:
    """Gives the words at these offsets a concept, by id or name; an empty one removes theirs.

    `replaces` is the number of a correction that lost its place, and for which this one stands in.
    """
    with transaction.atomic():
        current = Document.objects.select_for_update().filter(pk=document.pk).first()
        if current is None:
            raise UserError(_("Nothing was saved, because the document has been deleted."))
        (seen or Seen.of(document)).check_texts(current)
        text = version_in(current, lang).text
        if not (0 <= start < end <= min(len(text), start + MAX_MENTION)) or not any(
            map(str.isalnum, text[start:end])
        ):
            raise UserError(_("Mark a few words of the text."))
        if seen:
            _check_colleagues(user, current, lang, (start, end), seen)
        edit = Edit.at(text, lang, start, end, concept_id(concept) if concept else "")
        account = user if isinstance(user, User) else None
        if replaces:
            current.corrections.filter(pk=replaces).delete()
        correction = Correction.objects.create(document=current, user=account, **asdict(edit))
        _changed(user, gettext_noop("corrected a mention"), correction)
    return correction


@transaction.atomic
def withdraw(user: Visitor, correction: Correction) -> None:
    """Deletes a correction, which brings the automatic result back."""
    deleted, _by_model = Correction.objects.filter(pk=correction.pk).delete()
    if deleted:
        _changed(user, gettext_noop("withdrew a correction"), correction)


def place_of(document: Document, lang: str, words: str, occurrence: int | None) -> tuple[int, int]:
    """Returns the offsets of an occurrence of some words, counted from 0.

    Pages count occurrences, because a browser's offsets are not the text's. Typed words have no
    occurrence, and mean the first place where they are whole words.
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
    """Returns the document's version in a language, or raises a UserError."""
    for version in document.versions:
        if version.lang == lang:
            return version
    raise UserError(_("The document has no text in this language."))


def _check_colleagues(
    user: Visitor, document: Document, lang: str, place: tuple[int, int], seen: Seen
) -> None:
    text = version_in(document, lang).text
    later = document.corrections.filter(lang=lang, pk__gt=seen.last_correction)
    for other in later.exclude(user=user.pk).order_by("-pk"):
        if other.edit.place_in(text) == place:
            concept = describe(other.concept, get_language() or "en")
            raise UserError(
                _("Nothing was saved, because %(who)s has since set “%(words)s” to: %(concept)s.")
                % {
                    "who": other.user or _("a curator"),
                    "words": other.words,
                    "concept": concept.name if concept else other.concept or _("no concept"),
                }
            )


def _changed(user: Visitor, action: str, correction: Correction) -> None:
    document = correction.document
    annotate_again(document)
    # The trail outlives the document, whose words and even id may name a patient.
    subject = message(
        "correction {number} in {corpus}", number=correction.pk, corpus=document.corpus.name
    )
    audit.record(user, action, subject)
    request_refresh()
