"""Annotating one text as the `annotate` command does, for homes and annotators alike."""

from typing import Any

from terminology.core.thesaurus import Thesaurus
from wsd.core.annotator import Annotator
from wsd.core.formats.export import mentions_as_json
from wsd.core.formats.inputs import given_version


def mentions_in(
    text: str, lang: str, annotator: Annotator, thesaurus: Thesaurus
) -> list[dict[str, Any]]:
    """Returns the mentions as the API lists them, each with its concept's name and category."""
    lang = given_version({"text": text, "lang": lang}).lang
    mentions = mentions_as_json(text, annotator.annotate(text, lang).mentions)
    for outer in mentions:
        for mention in (outer, *outer["nested"]):
            concept = mention["concept"]
            mention["name"] = concept and thesaurus.name(concept, lang)
            mention["category"] = concept and thesaurus.category(concept)
    return mentions
