"""Keeping every searchable document's annotation current."""

import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from corpus.models import Document
from jobs import artefacts
from jobs.running import Run
from linguistics.stopwords import stop_norms
from linguistics.tokens import tokenize
from terminology import lexicon
from terminology.core.gazetteer import Gazetteer
from wsd import sense_model
from wsd.core.analysis import Analysis, pack_mention
from wsd.core.annotator import Annotator
from wsd.core.corrections import corrected
from wsd.core.methods.combined import Combined
from wsd.core.model.sense_model import SenseModel
from wsd.models import Annotation, AppliedTerms, Correction

# Raise it when the same text and terminology would now be annotated differently.
FORMAT = 2
BATCH = 2000
WRITE_BATCH = 250
# Past this many changed terms, redoing a language is quicker than looking for each of them.
MAX_TERMS_LOOKED_FOR = 50


def current_annotator() -> Annotator:
    """Returns the annotator of the home's present terminology and sense model."""
    return _annotator(lexicon.current().gazetteer, sense_model.current())


@lru_cache(maxsize=1)
def _annotator(gazetteer: Gazetteer, model: SenseModel) -> Annotator:
    return Annotator(gazetteer, Combined(model, gazetteer), model.inventory, model.word_priors)


def stale_batches() -> list[dict[str, Any]]:
    """Arguments for `annotate_documents` that together bring all annotations up to date."""
    stamp = current_stamp()
    Annotation.objects.filter(document__corpus__searchable=False).delete()
    _outdate_documents_with_changed_terms()
    current = Annotation.objects.filter(
        document=OuterRef("pk"), digest=OuterRef("digest"), stamp=stamp
    )
    documents = Document.objects.filter(~Exists(current), corpus__searchable=True)
    stale = sorted(documents.order_by().values_list("pk", flat=True))
    return [
        {"ids": stale[start : start + BATCH], "stamp": stamp}
        for start in range(0, len(stale), BATCH)
    ]


def annotate_documents(run: Run, ids: Sequence[int], stamp: str) -> None:
    """Annotates documents and stores the results, in short transactions that can be repeated."""
    annotator, stamp = _annotator_for(stamp)
    for start in range(0, len(ids), WRITE_BATCH):
        run.progress(start, len(ids))
        documents = Document.objects.filter(pk__in=ids[start : start + WRITE_BATCH])
        rows = [_row(d, _analyse(d, annotator), stamp) for d in documents]
        _save(rows, annotator)


def annotate_again(document: Document) -> None:
    """Annotates one document now, so that a correction shows at once; the index follows later."""
    annotator, stamp = _annotator_for(current_stamp())
    _save([_row(document, _analyse(document, annotator), stamp)], annotator)


def _annotator_for(stamp: str) -> tuple[Annotator, str]:
    """What is annotated while the sense model is withheld gets no stamp, and so stays stale."""
    model = sense_model.current()
    return _annotator(lexicon.current().gazetteer, model), stamp if sense_model.is_learned(
        model
    ) else ""


def _analyse(document: Document, annotator: Annotator) -> list[Analysis]:
    return [
        annotator.annotate(version.text, version.lang, document.subdomain, version.body_start)
        for version in document.versions
    ]


def analyses_of(document: Document) -> list[Analysis]:
    """Returns a document's stored analyses, or fresh ones while it is newer than they are."""
    stored = Annotation.objects.filter(document=document, digest=document.digest).first()
    return stored.analyses() if stored else _corrected(document, current_annotator())


def current_stamp() -> str:
    """Changes with the code, terminology or sense model that annotations are made with."""
    return artefacts.stamp(FORMAT, *map(artefacts.stamp_of, (lexicon.NAME, sense_model.NAME)))


def _corrected(document: Document, annotator: Annotator) -> list[Analysis]:
    thesaurus = lexicon.current().thesaurus
    edits = [
        replace(row.edit, concept=concept)
        for row in Correction.objects.filter(document=document)
        # A correction whose concept has left the terminology rests until the concept returns.
        if not (concept := thesaurus.resolve(row.concept)) or concept in thesaurus
    ]
    return [
        corrected(analysis, version.text, edits)
        for version, analysis in zip(document.versions, _analyse(document, annotator), strict=True)
    ]


def _row(document: Document, analyses: list[Analysis], stamp: str) -> Annotation:
    words = "\n".join(" ".join(analysis.norms) for analysis in analyses)
    versions = [
        [a.lang, a.title_length, *(list(map(pack_mention, ms)) for ms in (a.mentions, a.removed))]
        for a in analyses
    ]
    chosen = [[mention[:-1] for mention in (*a.mentions, *a.removed)] for a in analyses]
    return Annotation(
        document_id=document.pk,
        digest=document.digest,
        stamp=stamp,
        edition=artefacts.stamp(document.digest, words, chosen),
        words=words,
        versions=versions,
    )


def _save(rows: list[Annotation], annotator: Annotator) -> None:
    with transaction.atomic():
        # A document may have been deleted while it was being annotated.
        documents = Document.objects.select_for_update().filter(pk__in=[row.pk for row in rows])
        present = set(documents.values_list("pk", flat=True))
        saved = {row.pk: row for row in rows if row.pk in present}
        # Read under the lock, so that a correction made a moment ago is not written over.
        for document in Document.objects.filter(
            pk__in=present, corrections__isnull=False
        ).distinct():
            stamp = saved[document.pk].stamp
            saved[document.pk] = _row(document, _corrected(document, annotator), stamp)
        Annotation.objects.bulk_create(
            saved.values(),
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
        texts = {text for _, _, of, text in changed if of == lang}
        rows = Annotation.objects.filter(document__languages__contains=f" {lang} ")
        if len(texts) <= MAX_TERMS_LOOKED_FOR:
            rows = rows.filter(
                reduce(operator.or_, (_might_contain(t, lang, current.gazetteer) for t in texts))
            )
        rows.update(stamp="")
    applied.terms = sorted(wanted)
    applied.save()


def _might_contain(text: str, lang: str, gazetteer: Gazetteer) -> Q:
    """Holds for each occurrence of the term, inflected or with its compounds taken apart."""
    stems = [
        part[: max(4, len(part) - 2)]
        for norm in tokenize(text, lang).norms
        if norm not in stop_norms(lang)
        for part in gazetteer.compound_parts(norm, lang) or (norm,)
    ]
    # Matches every row where the term has no such word.
    return Q(*(("words__contains", stem) for stem in stems or [""]))
