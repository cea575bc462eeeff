"""Building the latent semantic models when they are asked for, and searching with them."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from corpus.models import Corpus, Document
from jobs import artefacts
from jobs.core.errors import UserError
from jobs.running import Run
from mining.pairs import translated_documents
from retrieval.core.latent import LatentModel, terms_of
from retrieval.core.ranking import LATENT_MODELS, Plan
from retrieval.core.reading import Reading
from retrieval.core.scope import Scope
from wsd.annotating import current_annotator
from wsd.models import Annotation

# Raise it when the same text would now give another model.
FORMAT = 1
# The language that is paired with English.
LANGUAGE = "de"
CHUNK = 250
STEP = gettext_noop("Building the latent semantic model")


def ensure(run: Run, models: Sequence[str] = LATENT_MODELS) -> None:
    """Builds those that are missing or older than the annotations."""
    editions = list(Annotation.objects.order_by("pk").values_list("pk", "edition"))
    corpora = list(Corpus.objects.values_list("pk", "searchable", "sample"))
    stamp = artefacts.stamp(FORMAT, editions, corpora)
    for model in models:
        artefacts.ensure(model, stamp, partial(_build, run, model))


def plan(model: str, reading: Reading, scope: Scope) -> Plan:
    built = artefacts.load(model, LatentModel)
    if built is None:
        message = _(
            "The model “%(model)s” is not built yet. "
            "“muchmore search --model %(model)s” builds it, and so does an evaluation."
        )
        raise UserError(message % {"model": model})
    analysis = current_annotator().annotate(reading.text, reading.lang)
    return built.plan(terms_of([analysis], model), scope)


def _build(run: Run, model: str, folder: Path) -> None:
    translated = translated_documents(LANGUAGE)
    if not translated.exists():
        raise UserError(_("A latent model needs texts in both English and German. Import some."))
    searchable = Document.objects.filter(corpus__searchable=True)
    total, done = translated.count() + searchable.count(), 0

    def read(documents: QuerySet[Document]) -> Iterator[tuple[int, list[str]]]:
        nonlocal done
        keys = list(documents.order_by("pk").values_list("pk", flat=True))
        for start in range(0, len(keys), CHUNK):
            chunk = keys[start : start + CHUNK]
            stored = Annotation.objects.in_bulk(chunk)
            # Corpora that only serve training have no stored annotations.
            plain = Document.objects.in_bulk([key for key in chunk if key not in stored])
            for key in chunk:
                run.progress(done, total, STEP)
                done += 1
                if key in stored:
                    yield key, terms_of(stored[key].analyses(), model)
                elif key in plain:
                    analyses = [annotate(v.text, v.lang) for v in plain[key].versions]
                    yield key, terms_of(analyses, model)

    annotate = current_annotator().annotate
    LatentModel.build((terms for _key, terms in read(translated)), read(searchable), folder)
