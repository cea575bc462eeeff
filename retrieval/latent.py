"""Building the latent semantic models when they are asked for, and opening them."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from corpus import learned_artefacts
from corpus.learned_artefacts import Teachers
from corpus.models import Corpus, Document
from jobs import artefacts
from jobs.core.errors import UserError
from jobs.models import Artefact
from jobs.running import Run
from jobs.stages import Input, Stage
from linguistics.messages import message
from mining.services.parallel_text import translated_documents
from retrieval.core.ranking.latent import LEARNED_FILES, LatentModel
from retrieval.core.ranking.latent_terms import RELATED_TERMS, terms_of
from retrieval.core.ranking.models import LATENT_MODELS
from terminology import coindexing, lexicon
from wsd import annotations, sense_model
from wsd.core.analysis import Analysis
from wsd.core.methods.registry import Method, Window
from wsd.models import Annotation

# Raise it when the same text would now give another model.
FORMAT = 2
# The language that is paired with English.
LANGUAGE = "de"
CHUNK = 250
STEP = gettext_noop("Building the latent semantic model")
_BASIS = "basis"


def _translated() -> list[tuple[int, str, str | None]]:
    documents = translated_documents(LANGUAGE).order_by("pk")
    return list(documents.values_list("pk", "digest", "annotation__edition"))


def _searchable() -> list[tuple[int, str]]:
    return list(Annotation.objects.order_by("pk").values_list("pk", "edition"))


def _space(model: str) -> Stage:
    """Learning the space is the slow part. It outlasts changes to documents that are folded in."""
    inputs = [annotations.STAGE.whole, lexicon.LOCAL_TERMS, Input("translated", _translated)]
    if model == RELATED_TERMS:
        # It reads today's co-indexing, behind which the annotations may lag.
        inputs.append(coindexing.STAGE.artefact)
    return Stage("latent-space", FORMAT, tuple(inputs))


def _stage(model: str) -> Stage:
    """No refresh runs it: a model stays as it is until a command or an evaluation asks for it."""
    return Stage(model, FORMAT, (_space(model).whole, Input("searchable", _searchable)))


def ensure(run: Run, models: Sequence[str] = LATENT_MODELS) -> None:
    """Builds those that are missing or older than the annotations."""
    # Every corpus that teaches has a say in the senses that the model reads.
    corpora = partial(Corpus.objects.teaching().values_list, "pk", flat=True)
    for model in models:
        learned_artefacts.ensure(_stage(model), corpora, partial(_build, run, model))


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


def current(model: str) -> LatentModel:
    """Opens the model's last build. Raises UserError if there is none that may be served."""
    built = learned_artefacts.load(model, _open)
    if built is None:
        missing = _(
            "The model “%(model)s” is not built yet. "
            "“muchmore search --model %(model)s” builds it, and so does an evaluation."
        )
        raise UserError(missing % {"model": model})
    return built[0]


def term_extractor(model: str) -> Callable[[str, Analysis], list[str]]:
    """Returns the function from a text and its analysis to this model's terms.

    The paper does not say which of section 4's variants its engine used. We take the vote of all
    three sources within the document, since a query has no journal.
    """
    related_terms = sense_model.resources().disambiguator(Method.VOTE, Window.DOCUMENT)
    return partial(terms_of, model, related_terms=related_terms)


def _open(folder: Path) -> tuple[LatentModel, Path]:
    return LatentModel(folder), folder


def _build(run: Run, model: str, folder: Path, teachers: Teachers) -> None:
    basis = _space(model).stamp()
    translated = translated_documents(LANGUAGE).filter(corpus__in=teachers.corpora)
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
        LatentModel.learn((terms for _number, terms in _read(run, model, translated)), folder)
    LatentModel.fold_in(_read(run, model, Document.objects.filter(corpus__searchable=True)), folder)
    (folder / _BASIS).write_text(basis)


def _read(run: Run, model: str, documents: QuerySet[Document]) -> Iterator[tuple[int, list[str]]]:
    """Yields each document's number with the terms of all its versions."""
    annotate, extract = annotations.current_annotator().annotate, term_extractor(model)
    numbers = list(documents.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(numbers), CHUNK):
        chunk = Document.objects.filter(pk__in=numbers[start : start + CHUNK]).order_by("pk")
        for done, document in enumerate(chunk.select_related("annotation"), start):
            run.progress(done, len(numbers), STEP)
            versions, stored = document.versions, getattr(document, "annotation", None)
            # Corpora that only serve training have no stored annotations.
            if stored and stored.digest == document.digest:
                analyses = stored.analyses()
            else:
                analyses = [annotate(version.text, version.lang) for version in versions]
            pairs = zip(versions, analyses, strict=True)
            yield document.pk, [t for v, analysis in pairs for t in extract(v.text, analysis)]
