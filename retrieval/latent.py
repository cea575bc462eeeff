"""Building the latent semantic models when they are asked for, and searching with them."""

import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from corpus import learned_artefacts
from corpus.models import Corpus, Document
from jobs import artefacts
from jobs.core.errors import UserError
from jobs.models import Artefact
from jobs.running import Run
from linguistics.messages import message
from mining.services.parallel_text import translated_documents
from retrieval.core.index.scope import Scope
from retrieval.core.query.parsing import ParsedQuery
from retrieval.core.ranking.latent import LEARNED_FILES, LatentModel, terms_of
from retrieval.core.ranking.models import LATENT_MODELS, Plan
from wsd import annotations
from wsd.models import Annotation

# Raise it when the same text would now give another model.
FORMAT = 2
# The language that is paired with English.
LANGUAGE = "de"
CHUNK = 250
STEP = gettext_noop("Building the latent semantic model")
_BASIS = "basis"


def ensure(run: Run, models: Sequence[str] = LATENT_MODELS) -> None:
    """Builds those that are missing or older than the annotations."""
    # Every corpus that teaches has a say in the senses that the model reads.
    teachers = learned_artefacts.Teachers.now(
        Corpus.objects.teaching().values_list("pk", flat=True)
    )
    translated = translated_documents(LANGUAGE).filter(corpus__in=teachers.corpora)
    texts = list(translated.order_by("pk").values_list("pk", "digest", "annotation__edition"))
    basis = artefacts.stamp(FORMAT, annotations.current_stamp(), texts)
    editions = list(Annotation.objects.order_by("pk").values_list("pk", "edition"))
    for model in models:
        build = partial(_build, run, model, translated, basis)
        learned_artefacts.ensure(model, artefacts.stamp(basis, editions), teachers, build)


def unlearn() -> list[str]:
    """Drops the models that know too much, and returns those that can be built again.

    A model holds a vector of every searchable document, so any deletion outdates it.
    """
    dropped = []
    for built in Artefact.objects.filter(name__in=LATENT_MODELS):
        teachers = learned_artefacts.teachers_of(built.name)
        if teachers is None or not teachers.may_teach() or teachers.erased_since():
            dropped.append(built.name)
            artefacts.withdraw(built)
    return dropped if dropped and translated_documents(LANGUAGE).exists() else []


def plan(model: str, parsed: ParsedQuery, scope: Scope) -> Plan:
    built = learned_artefacts.load(model, _open)
    if built is None:
        missing = _(
            "The model “%(model)s” is not built yet. "
            "“muchmore search --model %(model)s” builds it, and so does an evaluation."
        )
        raise UserError(missing % {"model": model})
    analysis = annotations.current_annotator().annotate(parsed.text, parsed.lang)
    return built[0].plan(terms_of([analysis], model), scope)


def _open(folder: Path) -> tuple[LatentModel, Path]:
    return LatentModel(folder), folder


def _build(run: Run, model: str, translated: QuerySet[Document], basis: str, folder: Path) -> None:
    if not translated.exists():
        raise UserError(
            message(
                "A latent model needs texts in both English and German. Import some into a public "
                "corpus, or let models learn from a private one."
            )
        )
    earlier = (
        None if learned_artefacts.must_unlearn(model) else learned_artefacts.load(model, _open)
    )
    if earlier and (earlier[1] / _BASIS).read_text() == basis:
        for name in LEARNED_FILES:
            shutil.copyfile(earlier[1] / name, folder / name)
    else:
        LatentModel.learn((terms for _key, terms in _read(run, model, translated)), folder)
    LatentModel.fold_in(_read(run, model, Document.objects.filter(corpus__searchable=True)), folder)
    (folder / _BASIS).write_text(basis)


def _read(run: Run, model: str, documents: QuerySet[Document]) -> Iterator[tuple[int, list[str]]]:
    annotate = annotations.current_annotator().annotate
    keys = list(documents.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), CHUNK):
        chunk = keys[start : start + CHUNK]
        stored = Annotation.objects.in_bulk(chunk)
        # Corpora that only serve training have no stored annotations.
        plain = Document.objects.in_bulk([key for key in chunk if key not in stored])
        for done, key in enumerate(chunk, start):
            run.progress(done, len(keys), STEP)
            if key in stored:
                yield key, terms_of(stored[key].analyses(), model)
            elif key in plain:
                yield key, terms_of([annotate(v.text, v.lang) for v in plain[key].versions], model)
