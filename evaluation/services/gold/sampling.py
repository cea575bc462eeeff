"""Starting a labelling from a corpus's stored annotations."""

from collections import Counter
from dataclasses import astuple

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_noop

from corpus.models import Corpus, Document
from evaluation.core.gold.sampling import AmbiguousTerm, Place, Sampler
from evaluation.models import Labelling, Occurrence
from jobs.core.errors import UserError
from jobs.running import Run
from linguistics.messages import message
from wsd.models import Annotation

# Of a very long document, this much is kept on either side of the term.
_CONTEXT_CHARACTERS = 5000


def draw_sample(run: Run, labelling: Labelling, terms: int, per_term: int) -> None:
    """Draws the occurrences from the corpus's annotations, and saves the labelling with them."""
    corpus, lang = labelling.corpus, labelling.lang
    sampler = Sampler(labelling.seed, per_term)
    _read_annotations(run, corpus, lang, sampler)
    occurrences: dict[str, list[Occurrence]] = {}
    for term, places in sampler.most_frequent(terms).items():
        found = corpus.documents.filter(external_id__in={place.document for place in places})
        documents = {document.external_id: document for document in found}
        drawn = [_occurrence(labelling, term, p, documents[p.document]) for p in places]
        name = Counter(o.text[o.start : o.end] for o in drawn).most_common(1)[0][0]
        if name in occurrences:
            name = f"{name} ({len(occurrences) + 1})"
        for occurrence in drawn:
            occurrence.term = name
        occurrences[name] = drawn
    if not occurrences:
        raise UserError(message("The corpus has no ambiguous term in language {lang}.", lang=lang))
    with transaction.atomic():
        labelling.save()
        Occurrence.objects.bulk_create([o for drawn in occurrences.values() for o in drawn], 200)


def _read_annotations(run: Run, corpus: Corpus, lang: str, sampler: Sampler) -> None:
    documents = corpus.documents.filter(languages__contains=f" {lang} ")
    # Offsets from before a document's last change would point to other words.
    current = Annotation.objects.filter(document__in=documents, digest=F("document__digest"))
    rows = current.annotate(external_id=F("document__external_id")).order_by("pk")
    total, done, last = documents.count(), 0, 0
    while batch := list(rows.filter(pk__gt=last)[:500]):
        run.progress(done, total, gettext_noop("Counting ambiguous terms"))
        for annotation in batch:
            for analysis in annotation.analyses():
                if analysis.lang == lang:
                    sampler.add(annotation.external_id, analysis)
        done, last = done + len(batch), batch[-1].pk


def _occurrence(
    labelling: Labelling, term: AmbiguousTerm, place: Place, document: Document
) -> Occurrence:
    versions = {version.lang: version for version in document.versions}
    text = versions.pop(labelling.lang).text
    translation = versions.get("en") or next(iter(versions.values()), None)
    cut = max(place.start - _CONTEXT_CHARACTERS, 0)
    return Occurrence(
        labelling=labelling,
        document=place.document,
        source=document,
        text=text[cut : place.end + _CONTEXT_CHARACTERS],
        start=place.start - cut,
        end=place.end - cut,
        candidates=list(term.candidates),
        subdomain=document.subdomain,
        translation=astuple(translation) if translation else None,
    )
