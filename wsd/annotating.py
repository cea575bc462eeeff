"""Keeping every searchable document's annotation current."""

import operator
from collections.abc import Sequence
from functools import reduce

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_noop

from corpus.models import Document
from jobs import artefacts
from jobs.batches import fan_out
from jobs.running import Run
from linguistics.tokens import tokenize
from terminology import coindexing, lexicon
from wsd.core.analysis import Analysis, pack_mention
from wsd.core.annotator import Annotator
from wsd.core.methods.related import RelatedConcepts
from wsd.models import Annotation, AppliedTerms

# Raise it when the same text and terminology would now be annotated differently.
FORMAT = 1
BATCH = 2000
WRITE_BATCH = 250
# Past this many changed terms, redoing a language is quicker than looking for each of them.
MAX_TERMS_LOOKED_FOR = 50


def current_annotator() -> Annotator:
    method = RelatedConcepts("coindexing", coindexing.current().partners)
    return Annotator(lexicon.current().gazetteer, method)


def refresh(run: Run) -> None:
    stamp = artefacts.stamp(FORMAT, artefacts.stamp_of("lexicon"), artefacts.stamp_of("coindexing"))
    Annotation.objects.filter(document__corpus__searchable=False).delete()
    _outdate_documents_with_changed_terms()
    current = Annotation.objects.filter(
        document=OuterRef("pk"), digest=OuterRef("digest"), stamp=stamp
    )
    documents = Document.objects.filter(~Exists(current), corpus__searchable=True)
    stale = sorted(documents.order_by().values_list("pk", flat=True))
    batches = [
        {"ids": stale[start : start + BATCH], "stamp": stamp}
        for start in range(0, len(stale), BATCH)
    ]
    if batches:
        fan_out(run, "annotate_batch", batches, gettext_noop("Annotating documents"))


def annotate_documents(run: Run, ids: Sequence[int], stamp: str) -> None:
    annotator = current_annotator()
    for start in range(0, len(ids), WRITE_BATCH):
        run.progress(start, len(ids))
        documents = list(Document.objects.filter(pk__in=ids[start : start + WRITE_BATCH]))
        _save([_row(document, analyse(document, annotator), stamp) for document in documents])


def analyse(document: Document, annotator: Annotator) -> list[Analysis]:
    return [
        annotator.annotate(version.text, version.lang, document.subdomain, version.body_start)
        for version in document.versions
    ]


def analyses_of(document: Document) -> list[Analysis]:
    """The stored analyses; made afresh while the document is newer than they are."""
    stored = Annotation.objects.filter(document=document, digest=document.digest).first()
    return stored.analyses() if stored else analyse(document, current_annotator())


def _row(document: Document, analyses: list[Analysis], stamp: str) -> Annotation:
    words = "\n".join(" ".join(analysis.keys) for analysis in analyses)
    versions = [
        [analysis.lang, analysis.title_length, [pack_mention(m) for m in analysis.mentions]]
        for analysis in analyses
    ]
    senses = [[mention[:-1] for mention in analysis.mentions] for analysis in analyses]
    return Annotation(
        document_id=document.pk,
        digest=document.digest,
        stamp=stamp,
        edition=artefacts.stamp(document.digest, words, senses),
        words=words,
        versions=versions,
    )


def _save(rows: list[Annotation]) -> None:
    with transaction.atomic():
        # A document may have been deleted while it was being annotated.
        documents = Document.objects.select_for_update().filter(pk__in=[row.pk for row in rows])
        present = set(documents.values_list("pk", flat=True))
        Annotation.objects.bulk_create(
            [row for row in rows if row.pk in present],
            update_conflicts=True,
            unique_fields=["document"],
            update_fields=["digest", "stamp", "edition", "words", "versions"],
        )


def _outdate_documents_with_changed_terms() -> None:
    current = lexicon.current()
    wanted = {
        (kind, term.concept, term.lang, term.text)
        for kind, terms in (("added", current.added), ("blocked", current.blocked))
        for term in terms
    }
    applied = AppliedTerms.objects.first() or AppliedTerms()
    changed = wanted ^ {tuple(term) for term in applied.terms}
    if not changed:
        return
    for lang in {lang for _, _, lang, _ in changed}:
        stems = {_telling_stem(text, lang, current) for _, _, of, text in changed if of == lang}
        rows = Annotation.objects.filter(document__languages__contains=f" {lang} ")
        if len(stems) <= MAX_TERMS_LOOKED_FOR:
            rows = rows.filter(reduce(operator.or_, (Q(words__contains=stem) for stem in stems)))
        rows.update(stamp="")
    applied.terms = sorted(wanted)
    applied.save()


def _telling_stem(text: str, lang: str, current: lexicon.Lexicon) -> str:
    """Letters that each occurrence of the term has, inflected or with its compounds taken apart."""
    parts = [
        part
        for key in tokenize(text, lang).keys
        for part in current.gazetteer.compound_parts(key, lang) or (key,)
    ]
    longest = max(parts, key=len, default="")
    return longest[: max(3, len(longest) - 3)]
