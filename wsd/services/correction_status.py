"""Whether a document's corrections still apply, after imports and later corrections."""

import re
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from corpus.models import Document
from terminology.services.concepts import LocalisedConcept, describe
from wsd.models import Correction

_CHARACTERS_AROUND = 30


class Status(models.TextChoices):
    """Whether a correction applies, or why it does not."""

    IN_FORCE = "in_force", _("in force")
    TEXT_CHANGED = "text_changed", _("An import has changed the text at this place.")
    REPLACED = "replaced", _("A later correction of the same words applies.")
    CONCEPT_MISSING = "concept_missing", _("The concept is not in the terminology.")


@dataclass(frozen=True)
class NewPlace:
    """Where a correction's words stand after the text has changed."""

    start: int
    end: int
    # The words with their neighbours.
    passage: str


@dataclass(frozen=True)
class CorrectionState:
    """A correction, and what it does to the document as that is now."""

    correction: Correction
    status: Status
    concept: LocalisedConcept | None
    # Where its words stand now, if they have lost their place and occur just once.
    elsewhere: NewPlace | None

    @property
    def in_force(self) -> bool:
        return self.status == Status.IN_FORCE

    @property
    def reason(self) -> str:
        return str(self.status.label)


def standings(document: Document, lang: str = "en") -> list[CorrectionState]:
    """All of the document's corrections, oldest first, with their concepts named in `lang`."""
    texts = {version.lang: version.text for version in document.versions}
    found, taken = [], set()
    for correction in document.corrections.select_related("user").order_by("-pk"):
        text = texts.get(correction.lang, "")
        place, concept = correction.edit.place_in(text), describe(correction.concept, lang)
        is_missing = bool(correction.concept) and concept is None
        if place is None:
            status = Status.TEXT_CHANGED
        elif is_missing:
            status = Status.CONCEPT_MISSING
        else:
            status = Status.REPLACED if (correction.lang, place) in taken else Status.IN_FORCE
            taken.add((correction.lang, place))
        elsewhere = None if place or is_missing else _only_occurrence(correction.words, text)
        found.append(CorrectionState(correction, status, concept, elsewhere))
    return found[::-1]


def _only_occurrence(words: str, text: str) -> NewPlace | None:
    places = [found.span() for found in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text)]
    if len(places) != 1:
        return None
    [(start, end)] = places
    passage = text[max(0, start - _CHARACTERS_AROUND) : end + _CHARACTERS_AROUND]
    return NewPlace(start, end, passage.strip())
