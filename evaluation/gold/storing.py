"""Storing gold sets, and checking them against the terminology and their corpus."""

import hashlib
import json
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from corpus.models import Document
from evaluation.core.gold import GoldInstance, GoldText, GoldTopics
from evaluation.core.gold_faults import some_of
from evaluation.core.gold_storage import pack_instance, pack_text
from evaluation.models import GoldSet
from terminology import lexicon

Content = list[GoldText] | list[GoldInstance] | GoldTopics


def content_fields(content: Content) -> dict[str, Any]:
    """The fields of a GoldSet that follow from its content."""
    items: Any
    if isinstance(content, GoldTopics):
        kind, items, languages = GoldSet.Kind.RETRIEVAL, asdict(content), set(content.topics)
    else:
        kind = GoldSet.Kind.ANNOTATION if isinstance(content[0], GoldText) else GoldSet.Kind.SENSES
        items = [pack_text(i) if isinstance(i, GoldText) else pack_instance(i) for i in content]
        languages = {item["lang"] for item in items}
    return {
        "kind": kind,
        "items": items,
        "languages": sorted(languages),
        "size": len(content.judgements if isinstance(content, GoldTopics) else content),
        "judged_on": content.corpus if isinstance(content, GoldTopics) else "",
        "digest": hashlib.sha256(json.dumps(items, sort_keys=True).encode()).hexdigest(),
    }


def current_warnings(gold_set: GoldSet) -> list[str]:
    """Worked out afresh, since the terminology and the corpus change after a set is stored."""
    content = gold_set.content()
    if isinstance(content, GoldTopics):
        absent = absent_documents(content)
        message = _("Judged documents that the corpus lacks: %(ids)s")
    else:
        thesaurus = lexicon.current().thesaurus
        absent = sorted(id for id in _concepts(content) if id not in thesaurus)
        message = _("Concepts that the terminology lacks: %(ids)s")
    return [*gold_set.warnings, *([message % {"ids": some_of(absent)}] if absent else [])]


def judged_documents(topics: GoldTopics) -> set[str]:
    return {document for grades in topics.judgements.values() for document in grades}


def absent_documents(topics: GoldTopics) -> list[str]:
    present = Document.objects.filter(corpus__name=topics.corpus)
    ids = present.values_list("external_id", flat=True).iterator()
    return sorted(judged_documents(topics).difference(ids))


def _concepts(items: list[GoldText] | list[GoldInstance]) -> set[str]:
    concepts: set[str] = set()
    for item in items:
        if isinstance(item, GoldText):
            concepts.update(*(mention.concepts for mention in item.mentions))
        else:
            concepts.update(item.instance.candidates)
    return concepts
